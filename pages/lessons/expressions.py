"""The arithmetic in a lesson's claims, goals and answers, such as "cost < 1.05 * best_cost"."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

Facts = Mapping[str, Callable[[], float | str]]
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "ln": math.log,
    "exp": math.exp,
}


@cache
def _parse(text: str) -> ast.expr:
    literal = re.sub(
        "'([^']*)'", lambda match: repr(match[1]), text.strip()
    )  # a backslash is only a backslash
    return ast.parse(literal, mode="eval").body


def facts_in(text: str, comparison: bool) -> list[str] | None:
    """The facts that an expression names, or None if it is not one of ours."""
    try:
        tree = _parse(text)
        _evaluate(tree, lambda name: 1.0)
    except (SyntaxError, ValueError, RecursionError):
        return None
    if isinstance(tree, ast.Compare) != comparison:
        return None
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id not in FUNCTIONS]


def evaluate(text: str, facts: Facts) -> Any:
    return _evaluate(_parse(text), lambda name: facts[name]())


def _evaluate(node: ast.expr, fact: Callable[[str], float | str]) -> Any:
    match node:
        case ast.Constant(value=int() | float() | str()):
            return node.value
        case ast.Name(id=name):
            return fact(name)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _arithmetic(operator.neg, _evaluate(operand, fact))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in OPERATORS:
            return _arithmetic(OPERATORS[type(sign)], _evaluate(left, fact), _evaluate(right, fact))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            return _arithmetic(FUNCTIONS[name], _evaluate(argument, fact))
        case ast.Compare(left=left, ops=[sign], comparators=[right]) if type(sign) in OPERATORS:
            a, b = _evaluate(left, fact), _evaluate(right, fact)
            return isinstance(a, str) == isinstance(b, str) and bool(OPERATORS[type(sign)](a, b))
    raise ValueError("not part of a lesson's arithmetic")


def _arithmetic(operation: Callable[..., float], *values: Any) -> float:
    """What has no value is NaN, which equals nothing."""
    try:
        return operation(*map(float, values))
    except (ArithmeticError, ValueError):
        return math.nan
