"""Programs as lists of ops that can print themselves as StableHLO and run themselves in NumPy."""

from collections.abc import Callable
from dataclasses import dataclass, field

import ml_dtypes
import numpy as np

BOOL, BF16 = np.dtype(bool), np.dtype(ml_dtypes.bfloat16)
I32, F32, F64 = np.dtype("int32"), np.dtype("float32"), np.dtype("float64")
MLIR_NAMES = {
    BOOL: "i1",
    **{np.dtype(f"int{bits}"): f"i{bits}" for bits in (8, 16, 32, 64)},
    **{np.dtype(f"uint{bits}"): f"ui{bits}" for bits in (8, 16, 32, 64)},
    np.dtype("float16"): "f16",
    BF16: "bf16",
    F32: "f32",
    F64: "f64",
    np.dtype("complex64"): "complex<f32>",
    np.dtype("complex128"): "complex<f64>",
}


def kind_of(dtype):
    """NumPy's letter, with bf16 among the floats."""
    return "f" if dtype == BF16 else dtype.kind


def tensor_text(shape, dtype):
    return "tensor<" + "".join(f"{extent}x" for extent in shape) + MLIR_NAMES[dtype] + ">"


class Unsuitable(Exception):
    """The op does not apply to these operands, or has more than one right result."""


@dataclass(eq=False)
class Value:
    data: np.ndarray  # in a loop, that of the first step
    shape = property(lambda self: self.data.shape)
    rank = property(lambda self: self.data.ndim)
    size = property(lambda self: self.data.size)
    dtype = property(lambda self: self.data.dtype)
    kind = property(lambda self: kind_of(self.dtype))
    type = property(lambda self: tensor_text(self.shape, self.dtype))


@dataclass(eq=False)
class Block:
    arguments: list[Value] = field(default_factory=list)
    ops: list["Op"] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)

    def run(self, arguments, known):
        known.update(zip(self.arguments, arguments, strict=True))
        for op in self.ops:
            known.update(zip(op.results, op.run(known), strict=True))
        return [known[result] for result in self.results]

    def uses(self):
        return {value for op in self.ops for value in op.uses()} | set(self.results)

    def pruned(self):
        """A copy without the ops that no result needs."""
        needed, kept = set(self.results), []
        for op in reversed(self.ops):
            if needed.intersection(op.results):
                kept.append(op)
                needed |= op.uses()
        return Block(self.arguments, kept[::-1], self.results)


@dataclass(eq=False)
class Op:
    name: str
    operands: list[Value]
    meaning: Callable  # of the operands' arrays, after a function to run each block
    attributes: str = ""
    scalar_body: str = ""
    blocks: tuple[Block, ...] = ()
    results: list[Value] = field(default_factory=list)

    def run(self, known):
        runners = [lambda *xs, block=block: block.run(xs, known) for block in self.blocks]
        with np.errstate(all="ignore"):
            out = self.meaning(*runners, *(known[operand] for operand in self.operands))
        return [np.asarray(x) for x in (out if isinstance(out, list) else [out])]

    def uses(self):
        return set(self.operands).union(*(block.uses() for block in self.blocks))


class Printer:
    def __init__(self):
        self.names = {}

    def list(self, values):
        return ", ".join(self.names.setdefault(v, f"%v{len(self.names)}") for v in values)

    def typed(self, values):
        return ", ".join(f"{self.list([v])}: {v.type}" for v in values)

    def op(self, op):
        regions = [f"{{\n^bb0({self.typed(b.arguments)}):\n{self.body(b)}}}" for b in op.blocks]
        regions = ", ".join(regions) or op.scalar_body
        name = op.name if "." in op.name else f"stablehlo.{op.name}"
        return (
            f'  {self.list(op.results)} = "{name}"({self.list(op.operands)})'
            + (f" ({regions})" if regions else "")
            + (f" {{{op.attributes}}}" if op.attributes else "")
            + f" : ({types_text(op.operands)}) -> ({types_text(op.results)})\n"
        )

    def body(self, block, dialect="stablehlo"):
        ops = "".join(map(self.op, block.ops))
        return (
            ops + f"  {dialect}.return {self.list(block.results)} : {types_text(block.results)}\n"
        )


def types_text(values):
    return ", ".join(value.type for value in values)


def program_text(main):
    printer = Printer()
    signature = f"({printer.typed(main.arguments)}) -> ({types_text(main.results)})"
    return f"func.func public @main{signature} {{\n{printer.body(main, 'func')}}}\n"
