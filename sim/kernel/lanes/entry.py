"""A pass of play as one LLVM function: it takes states into the lanes, plays them on, and puts them back.

The players are inlined, so that a state can stay in registers. A lane whose deal has ended is saved, and
then plays on with nonsense, which is cheaper than masking every write.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from llvmlite import ir

from ..bits import I64
from ..interface import allows, begin_round, run_on, start_running
from ..state import LINE
from . import primitives
from .limits import ANY, Limits, hull, limits_by_word
from .memory import Shared, Stored
from .passes import DEAL_FIRST, FAULT, LANE_PLAYERS, NO_OPINION
from .players import Group, UserCode
from .translator import call
from .transposing import put_back, take_in
from .users import users_move
from .vectors import POINTER, Mask, Value, Vectors, word_at
from .working import WorkingCopy

SIGNATURE = ir.FunctionType(I64, [POINTER, POINTER, I64, I64, I64])


class _Pass:
    def __init__(self, dtype: np.dtype, groups: Sequence[Group], width: int, default_rules: bool) -> None:
        function = ir.Function(ir.Module(), SIGNATURE, "entry")
        function.attributes.alignstack = LINE  # or the vectors that are spilled may straddle cache lines
        start, body = function.append_basic_block(), function.append_basic_block()
        ir.IRBuilder(start).branch(body)
        self.builder = ir.IRBuilder(body)
        self.vectors, self.groups = Vectors(self.builder, width), groups
        self.players, self.addresses, self.lanes, self.kind, self.fewest = function.args
        self.settings = self._from_players("settings", POINTER)
        self.saved = Stored.on_stack(self.vectors, dtype, limits_by_word(dtype, default_rules))
        self.moves = Stored.on_stack(self.vectors)  # of the saved states; 0 if stopped

    def _run(self, function: Any, *arguments: Any) -> Value:
        return call(self.vectors, True, function, *arguments)

    def _from_players(self, name: str, kind: ir.Type) -> list[Any]:
        """Load a field of `LANE_PLAYERS`, which has a value for each different player."""
        first, members = Stored.offset(LANE_PLAYERS, name), sum(group.size for group in self.groups)
        places = (word_at(self.builder, self.players, first + member) for member in range(members))
        return [self.builder.load(place, typ=kind) for place in places]

    def _decide(self, view: Stored, moves: Value) -> Value:
        """Return each lane's move. Every strategy answers in every lane, with that seat's settings."""
        vectors, first = self.vectors, 0
        built_in: list[tuple[Group, Shared]] = []
        users: list[tuple[Group, Shared]] = []
        for group in self.groups:
            members, first = slice(first, first + group.size), first + group.size
            turns = [self._run(primitives.has_turn, view, seats) for seats in self.seats[members]]
            settings = Shared(vectors, group.settings, self.settings[members], turns, group.limits)
            (users if isinstance(group.play, UserCode) else built_in).append((group, settings))
        usual = None
        for group, settings in built_in:
            theirs = True if len(built_in) == 1 else vectors.union(settings.turns)
            with vectors.caring_only_for(vectors.within(vectors.cared_for, theirs)):
                own = self._run(group.play, view, moves, settings)
            usual = vectors.number(own) if usual is None else vectors.select(theirs, own, usual)
        move = NO_OPINION
        for group, settings in reversed(users):
            asked = vectors.within(
                vectors.apply(operator.eq, move, NO_OPINION), vectors.union(settings.turns)
            )
            move = vectors.select(
                asked, users_move(vectors, asked, group, view, moves, settings, usual), move
            )
        return (
            move
            if usual is None
            else vectors.select(vectors.apply(operator.eq, move, NO_OPINION), usual, move)
        )

    def _move(self, state: Stored, mask: Mask, moves: Value) -> Value:
        """Make the players' moves, and return the next legal ones."""
        view, vectors = state.field("seen"), self.vectors
        move = self._decide(view, moves)
        illegal = vectors.negated(self._run(allows, view, moves, move))
        with self.builder.if_then(vectors.anyone(illegal), likely=False):
            self.builder.ret(I64(FAULT))
        return call(vectors, mask, run_on, state, move)

    def _repeat(
        self,
        lanes: Mask,
        moves: Value,
        turn: Callable[[Mask, Value], tuple[Mask, Value]],
        fewest: Any,
        limits: Limits = ANY,
    ) -> None:
        """Take turns while more than the fewest lanes go on. A turn returns those, and their moves."""
        builder, vectors = self.builder, self.vectors
        carried = Stored.on_stack(vectors, limits={0: limits})
        carried.put(moves)
        before, head, onwards = builder.block, builder.append_basic_block(), builder.append_basic_block()
        builder.cbranch(vectors.anyone(lanes), head, onwards)
        builder.position_at_end(head)
        playing = builder.phi(vectors.flags)
        with vectors.caring_only_for(playing):
            builder.assume(vectors.anyone(True))  # so that a branch which all lanes take is no branch
            after = turn(playing, carried.read())
        carried.put(after[1])
        playing.add_incoming(lanes, before)
        playing.add_incoming(after[0], builder.block)
        builder.cbranch(
            builder.icmp_signed(">", builder.ctpop(vectors.bits(after[0])), fewest), head, onwards
        )
        builder.position_at_end(onwards)

    def _catch_up(self, lanes: Mask) -> None:
        """Play move by move, until each state stops or is ready for whole rounds."""
        vectors, state = self.vectors, self.saved

        def lagging(mask: Mask, moves: Value) -> tuple[Mask, Value]:
            kept = call(vectors, mask, primitives.unless_watched, state, moves, vectors.splat(self.kind))
            self.moves.write(mask, lambda _old: kept)
            return vectors.within(mask, self._run(primitives.lags, state, kept)), moves

        def start() -> tuple[Mask, Value]:
            return lagging(lanes, self._run(start_running, state))

        # Openings are short, and worth playing for a lone lane.
        fewest = self.builder.select(self.builder.icmp_signed("<", self.kind, I64(0)), I64(0), self.fewest)
        behind, moves = start()
        with self.builder.if_then(vectors.anyone(behind)):
            self._repeat(
                behind, moves, lambda mask, moves: lagging(mask, self._move(state, mask, moves)), fewest
            )
            start()  # a game may have paused, to do some work for all the lanes at once

    def _play_rounds(self, lanes: Mask) -> None:
        vectors, trial = self.vectors, WorkingCopy.of(self.saved)  # LLVM drops all that is done with it
        vectors.is_in_round = True
        length = self._run(begin_round, trial.field("seen"))
        limits = hull(vectors.limits(self._run(start_running, trial)), (0, 0))
        state = WorkingCopy.of(self.saved, turns=length == self.saved.seats)

        def play_round(playing: Mask, moves: Value) -> tuple[Mask, Value]:
            view = state.field("seen")
            state.turn_to(view.field("seat"))
            for _ in range(self._run(begin_round, view)):
                moves = self._move(state, True, moves)
            with self.builder.if_then(vectors.anyone(vectors.negated(moves))):
                state.save_to(self.saved, playing)
                self.moves.write(playing, lambda _old: moves)
            return vectors.within(playing, moves), moves

        self._repeat(lanes, self.moves.read(), play_round, self.fewest, limits)
        vectors.is_in_round = False

    def write(self) -> ir.Module:
        builder, vectors, state = self.builder, self.vectors, self.saved
        taken = vectors.mask_of(self.lanes)
        arrival = builder.block
        builder.position_at_end(body := builder.append_basic_block())
        with vectors.caring_only_for(taken):
            with builder.if_then(builder.icmp_signed("==", self.kind, I64(DEAL_FIRST))):
                self._run(primitives.deal, state)
            at_table = map(vectors.splat, self._from_players("seats", I64))
            self.seats = [
                self._run(primitives.seats_in_play, state.field("seen"), seats) for seats in at_table
            ]
            self.moves.write(True, lambda _old: 0)
            self._catch_up(taken)
            going = vectors.within(taken, self.moves.read())
            self._play_rounds(vectors.within(going, vectors.negated(self._run(primitives.lags, state, 1))))
            self._run(primitives.settle_if_over, state, self.moves.read())
        put_back(state, self.addresses)
        builder.ret(vectors.bits(vectors.within(taken, self.moves.read())))
        builder.position_at_end(arrival)  # only now is it known which words are needed
        take_in(state, self.addresses)
        builder.branch(body)
        return builder.module


def pass_module(state: np.dtype, groups: Sequence[Group], width: int, default_rules: bool) -> ir.Module:
    """Write a module whose `entry` returns a bit for each lane that has more to play, or else FAULT."""
    return _Pass(state, groups, width, default_rules).write()
