from sim.games.kanpai.vocabulary import DRAW, TAKE, face_value, heuristic, is_drawing, unpaired_months


def play(view, moves, worth_taking=10):
    if not is_drawing(view):
        return heuristic(view, moves)
    if view.top & unpaired_months(view.hand) or face_value(view.top) >= worth_taking:
        return TAKE
    return DRAW
