"""A function in lanes gives, in each lane, what Python gives."""

import ctypes
from random import Random

import numpy as np
import pytest
from llvmlite import ir

from sim.kernel import rng
from sim.kernel.bits import count, deposit, index, lowest, signed, top_index, when
from sim.kernel.lanes import flow, forms, native
from sim.kernel.lanes.limits import ANY, SIGNED, UNSIGNED, is_narrow
from sim.kernel.lanes.translator import call
from sim.kernel.lanes.vectors import MAX_DIVIDEND, POINTER, Vectors
from sim.kernel.rng import HALF, below, draw, subkey

WIDTH = 8


def in_lanes(function, pairs, limits=(ANY, ANY)):
    entry = ir.Function(ir.Module(), ir.FunctionType(ir.VoidType(), [POINTER] * 3), "entry")
    vectors = Vectors(builder := ir.IRBuilder(entry.append_basic_block()), WIDTH)
    given = [builder.load(pointer, typ=vectors.numbers, align=8) for pointer in entry.args[:2]]
    given = [
        vectors.extended(vectors.low(value), own) if is_narrow(own) else vectors.known(value, own)
        for value, own in zip(given, limits, strict=True)
    ]
    builder.store(vectors.number(call(vectors, True, function, *given)), entry.args[2], align=8)
    builder.ret_void()
    engine = native.load(native.object_code(builder.module))
    code = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(engine.get_function_address("entry"))
    rows = np.array([*zip(*pairs, strict=True), [0] * len(pairs)], np.int64)
    for start in range(0, len(pairs), WIDTH):
        code(*(row[start:].ctypes.data for row in rows))
    return rows[2].tolist()


def early_returns(a, b):
    total = a
    if a & 1:
        if b & 1:
            return 7
        total = a * b + (a - b) * (a ^ b) + count(a) * count(b) + lowest(a) * lowest(b) + (a | 5) * (b | 3)
        total += max(a, b, 3) - min(a, b) + (a >> 2) * (b << 1) + (a < b) + (a != b) * (a & b)
    elif b & 2:
        total, b = b, 1
    else:
        return -b
    if total & 4 and (b > 3 or not a):
        return total - b
    return total if a > b else (a and b) or 9


def loops(a, b):
    total, cards = 0, a & 255
    while cards:
        for turn in range(1, b & 7):
            if turn & cards:
                total += turn
        cards &= cards - 1
    for place in range(3):
        total += (5, 6, 7, 8)[(a + place) & 3]
    return total


def by_ten(a, b):
    return a // 10 + b // 7 * 3 + a // 16


def divided(a, b):
    return a // max(b, -b, 1)


def draws(a, b):
    return draw(a, 3) ^ subkey(b, 2) ^ below(a, b & 1023)


def draws_in_python(a, b):
    word = signed(b + 3 * rng.GOLDEN)
    for shift, factor in ((30, rng.SPLITMIX_A), (27, rng.SPLITMIX_B), (31, 1)):
        word = signed(rng._xorshift(word, shift) * factor)
    return rng.draw(a, 3) ^ word ^ rng.below(a, b & 1023)


def deposited(a, b):
    return deposit(a & 0xFFF, b & (1 << 62) - 1)


def top(a, b):
    return top_index(a >> (b & 63)) + 64 * top_index(a >> (b & 31) & (1 << 52) - 1)


def numbers(limit):
    chance, edges = Random(1), [-limit, -10, -1, 0, 1, 9, 10, limit - 1]
    return [(a, b) for a in edges for b in edges] + [
        (chance.randrange(-limit, limit), chance.randrange(-limit, limit)) for _ in range(800)
    ]


@pytest.mark.parametrize(
    ("function", "limit"),
    [(early_returns, 20), (loops, 999), (by_ten, MAX_DIVIDEND), (divided, 99), (divided, MAX_DIVIDEND)],
)
def test_control_flow_and_arithmetic(function, limit):
    assert in_lanes(function, numbers(limit)) == [function(*pair) for pair in numbers(limit)]


def test_random_numbers_wrap_round_alike():
    assert in_lanes(draws, numbers(1 << 63)) == [draws_in_python(*pair) for pair in numbers(1 << 63)]


def test_the_forms_for_other_processors(monkeypatch):
    monkeypatch.setattr(forms, "COUNTS_ZEROS", False)
    monkeypatch.delitem(forms.FORMS, deposit, raising=False)
    for function in (top, deposited):
        assert in_lanes(function, numbers(1 << 62)) == [function(*pair) for pair in numbers(1 << 62)]


def mixed(a, b):
    low = lowest(a) | ~b & a >> (b & 7) | max(a, b) - min(a, 5, b) ^ -a
    return low + (a * (b & 255) >> 3) + ((a ^ b) << 9) + (a > b) + (a + b >= 7) + when(a == b, -1, a - b)


def counts(a, b):
    both = a & b & HALF
    return count(both) + 100 * index(both) + 10_000 * top_index(both) + (deposit(b & 63, a & HALF) << 20)


@pytest.mark.parametrize("counts_zeros", [False, True])
@pytest.mark.parametrize("limits", [(0, HALF), (-1 << 31, HALF >> 1), (-20, 20), (0, 1 << 23)])
def test_numbers_in_32_bits_give_the_same(limits, counts_zeros, monkeypatch):
    monkeypatch.setattr(forms, "COUNTS_ZEROS", counts_zeros)
    chance, edges = Random(2), [*limits, 0, 1, limits[1] - 1, limits[1] >> 1]
    pairs = [(chance.choice([*edges, chance.randint(*limits)]), chance.randint(*limits)) for _ in range(500)]
    pairs += [(a, b) for a in edges for b in edges]
    for function in (mixed, counts, loops, *[early_returns, by_ten, divided] * (limits[1] < MAX_DIVIDEND)):
        assert in_lanes(function, pairs, [limits] * 2) == [function(*pair) for pair in pairs], function


FORMULAS = (
    *(f"{{}} {sign} {{}}" for sign in ["+", "-", "*", "&", "|", "^", "<", ">=", "=="]),
    *(f"{{}} {sign} ({{}} & {most})" for sign in ("<<", ">>") for most in (7, 31, 63)),
    *("-{}", "~({} + 0)", "min({}, {})", "max({}, {})", "when({}, {}, {})", "{} if {} > {} else {}"),
    *("count({} + 0)", "index({} + 0)", "top_index({} + 0)", "(({} & 0xFFFF) - 999) // (({} & 63) + 1)"),
)
RANGES = [ANY, SIGNED, UNSIGNED, (0, (1 << 48) - 1), (-1, 3), (-1000, 1000), (0, 100_000), (-5, HALF)]


def unchanged(number):
    return number


def random_program(chance):
    """Return one function for lanes and one for Python, whose result depends on each of 40 random steps."""
    names, lines = ["a", "b"], ["def program(a, b):", "    total = 0"]
    for step in range(40):
        pool = [
            *names[:2],
            *names[-6:],
            f"({chance.choice([0, 1, -1, 9, 1 << 31, HALF, -1 << 31, 1 << 32])})",
        ]
        value = chance.choice(FORMULAS).format(*chance.choices(pool, k=4))
        if step % 4 == 3:
            lines += [f"    if {chance.choice(names)} & 1:", f"        {names[-1]} = wrap({value})"]
        else:
            names.append(f"v{step}")
            lines.append(f"    {names[-1]} = wrap({value})")
        lines.append(f"    total = wrap(total * 3 + {names[-1]})")
    source, programs = "\n".join([*lines, "    return total"]), []
    for wrap in (unchanged, signed):
        exec(source, scope := globals() | {"wrap": wrap})
        scope["program"].source = source
        programs.append(scope["program"])
    return programs


@pytest.mark.parametrize("seed", range(6))
def test_random_programs_give_the_same_within_any_limits(seed, monkeypatch):
    monkeypatch.setattr(forms, "COUNTS_ZEROS", seed % 2)
    monkeypatch.setattr(flow, "WORTH_A_JUMP", seed % 3 * 12)
    chance = Random(seed)
    (ours, pythons), limits = random_program(chance), chance.choices(RANGES, k=2)
    pairs = [[chance.choice([*own, 0, 1, *[chance.randint(*own)] * 3]) for own in limits] for _ in range(160)]
    assert in_lanes(ours, pairs, limits) == [pythons(*pair) for pair in pairs]


def breaks(a, b):
    while a:
        break
    return b


def returns_from_a_loop(a, b):
    while a:
        if b:
            return a
        a -= 1
    return b


@pytest.mark.parametrize(
    ("function", "words"), [(breaks, "breaks cannot say: break"), (returns_from_a_loop, "loop")]
)
def test_what_lanes_cannot_do_is_refused(function, words):
    with pytest.raises(SyntaxError, match=words):
        in_lanes(function, numbers(9))


def test_machine_code_that_calls_out_can_be_loaded():
    source = """
    declare double @tanh(double)
    define double @entry(double %x) {
        %y = call double @tanh(double %x)
        ret double %y
    }
    """
    engine = native.load(native.object_code(source))
    entry = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(engine.get_function_address("entry"))
    assert entry(0.5) == pytest.approx(0.46211715726)
