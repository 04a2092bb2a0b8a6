"""What ops mean, in NumPy.

Results are compared exactly. So an op whose rounding is left open, such as a sum or exp, is used
only on data for which every allowed way gives one result, and raises Unsuitable on any other.
"""

import ml_dtypes
import numpy as np

from .program import BOOL, F32, F64, Unsuitable, kind_of


def require(holds):
    if not holds:
        raise Unsuitable


def wide(x):
    """In a type in which NumPy's sums are exact, or wrap as they should."""
    return x.astype({"f": F64, "c": np.complex128, "b": BOOL}.get(kind_of(x.dtype), np.uint64))


def convert(x, dtype):
    if x.dtype.kind == "c" and dtype.kind != "c":
        x = x.real
    if kind_of(x.dtype) != "f" or dtype.kind not in "iu":
        return x.astype(dtype)
    limits, x = np.iinfo(dtype), np.nan_to_num(x.astype(F64))
    inside = np.where((x > limits.min) & (x < limits.max), x, 0).astype(dtype)
    inside = np.where(x <= limits.min, dtype.type(limits.min), inside)
    return np.where(x >= limits.max, dtype.type(limits.max), inside)


def unsigned(x):
    return x.view(f"u{x.itemsize}")


def remainder(a, b):
    if kind_of(a.dtype) == "f":
        return np.fmod(wide(a), wide(b)).astype(a.dtype)
    return np.where(b == 0, a, np.fmod(a, b))


def divide(a, b):
    if kind_of(a.dtype) == "f":
        return a / b
    return np.where(b == 0, ~a.dtype.type(0), (a - remainder(a, b)) // b)


def extreme(choose, takes_negative_zero):
    def meaning(a, b):
        if kind_of(a.dtype) != "f":
            return choose(a, b)
        chosen = choose(wide(a), wide(b)).astype(a.dtype)
        return np.where(a == b, np.where(np.signbit(a) == takes_negative_zero, a, b), chosen)

    return meaning


def shift(direction, letter):
    def meaning(a, b):
        view = np.dtype(f"{letter}{a.itemsize}")
        amount = np.minimum(unsigned(b), 8 * a.itemsize).astype(view)
        return np.asarray(direction(a.view(view), amount)).view(a.dtype)

    return meaning


def multiply(a, b):
    if a.dtype.kind == "c":
        require(np.isfinite(a).all() and np.isfinite(b).all())
        require_exact_sum(a.dtype, 2 * np.abs(a) * np.abs(b), a, b)
    return a * b


def leading_zeros(x):
    bits = 8 * x.itemsize
    return sum(unsigned(x) >> k == 0 for k in range(bits)).astype(x.dtype)


def round_away(x):
    whole = np.trunc(wide(x))
    return np.where(abs(wide(x) - whole) >= 0.5, whole + np.sign(wide(x)), whole).astype(x.dtype)


def integer_power(a, b):
    exponent = np.where(b >= 0, b, b & 1)
    power = np.power(wide(a), wide(exponent)).astype(a.dtype)
    return np.where((b >= 0) | (abs(a) == 1), power, a.dtype.type(0))


def high_product(a, b):
    require(a.size <= 5000)
    return np.array(a.astype(object) * b.astype(object) >> 8 * a.itemsize, a.dtype)


# By name: the kinds of operand, and the meaning.
UNARY = {
    "negate": ("iufc", np.negative),
    "abs": ("if", np.abs),
    "not": ("biu", np.invert),
    "floor": ("f", np.floor),
    "ceil": ("f", np.ceil),
    "round_nearest_even": ("f", np.rint),
    "sqrt": ("f", np.sqrt),
    "is_finite": ("f", np.isfinite),
    "sign": ("if", lambda x: np.where(x == 0, x, np.sign(x))),
    "popcnt": ("iu", lambda x: np.bitwise_count(unsigned(x)).astype(x.dtype)),
    "count_leading_zeros": ("iu", leading_zeros),
    "round_nearest_afz": ("f", round_away),
    "real": ("c", np.real),
    "imag": ("c", np.imag),
}
BINARY = {
    "add": ("biufc", np.add),
    "subtract": ("iufc", np.subtract),
    "multiply": ("biufc", multiply),
    "divide": ("iuf", divide),
    "remainder": ("iuf", remainder),
    "maximum": ("biuf", extreme(np.maximum, False)),
    "minimum": ("biuf", extreme(np.minimum, True)),
    "power": ("iu", integer_power),
    "chlo.mulhi": ("iu", high_product),
    "and": ("biu", np.bitwise_and),
    "or": ("biu", np.bitwise_or),
    "xor": ("biu", np.bitwise_xor),
    "shift_left": ("iu", shift(np.left_shift, "u")),
    "shift_right_logical": ("iu", shift(np.right_shift, "u")),
    "shift_right_arithmetic": ("iu", shift(np.right_shift, "i")),
}
COMPARISONS = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
}
MATHS = {
    "exponential": np.exp,
    "exponential_minus_one": np.expm1,
    "log": np.log,
    "log_plus_one": np.log1p,
    "tanh": np.tanh,
    "sine": np.sin,
    "cosine": np.cos,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "cbrt": np.cbrt,
    "chlo.atan": np.arctan,
    "chlo.asinh": np.arcsinh,
    "chlo.cosh": np.cosh,
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
}
COMBINERS = {
    "add": ("iufc", np.add),
    "multiply": ("iu", np.multiply),
    "maximum": ("biuf", np.maximum),
    "minimum": ("biuf", np.minimum),
    "and": ("biu", np.bitwise_and),
    "or": ("biu", np.bitwise_or),
    "xor": ("biu", np.bitwise_xor),
}


def identity(name, dtype):
    number = {"multiply": 1, "and": -1, "maximum": -np.inf, "minimum": np.inf}.get(name, 0)
    return convert(np.array(0 if name == "maximum" and dtype == BOOL else number), dtype)


def rounded_surely(x):
    """Rounds to whole numbers, provided that an error of a few units in the last place would not
    change that."""
    slack = 8 * np.finfo(x.dtype).eps
    low, high = np.rint(wide(x) * (1 - slack)), np.rint(wide(x) * (1 + slack))
    require(np.array_equal(low, high, equal_nan=True))
    return np.rint(x)


def grain(x):
    """A power of two that every finite element is a multiple of."""
    parts = np.stack([x.real, x.imag]) if x.dtype.kind == "c" else wide(x)
    parts = np.nan_to_num(parts, posinf=0, neginf=0)
    for unit in (1, 2**-2, 2**-4, 2**-8):
        if np.array_equal(np.rint(parts / unit) * unit, parts):
            return unit
    raise Unsuitable


def require_exact_sum(dtype, magnitudes, *factors):
    """Sums of products of these factors, with at most these magnitudes, need no rounding."""
    unit = np.prod([grain(x) for x in factors])
    require(np.max(magnitudes, initial=0) < unit * 2.0 ** ml_dtypes.finfo(dtype).nmant)


def summed(formula, *factors, in_f32=False):
    """A formula that only adds up products of an element of each factor."""
    dtype = factors[0].dtype
    if kind_of(dtype) in "fc":
        sizes = [np.abs(wide(x)) for x in factors]
        require(len(sizes) == 1 or all(np.isfinite(x).all() for x in sizes))
        bound = formula(*(np.nan_to_num(x, posinf=0) for x in sizes))
        require_exact_sum(F32 if in_f32 and dtype.itemsize == 2 else dtype, bound, *factors)
    return np.asarray(formula(*map(wide, factors))).astype(dtype)


def combined(name, formula, x, in_f32=False):
    """A formula that only combines elements, with the ufunc that it is given."""
    ufunc = COMBINERS[name][1]
    if name == "add":
        return summed(lambda x: formula(ufunc, x), x, in_f32=in_f32)
    return np.asarray(formula(ufunc, wide(x) if kind_of(x.dtype) == "f" else x)).astype(x.dtype)


def pad(x, fill, low, high, interior):
    for axis, (before, after, gap) in enumerate(zip(low, high, interior, strict=True)):
        places = before + np.arange(x.shape[axis]) * (gap + 1)
        extent = before + max((x.shape[axis] - 1) * (gap + 1) + 1, 0) + after
        require(extent >= 0)
        kept = (places >= 0) & (places < extent)
        padded = np.full((*x.shape[:axis], extent, *x.shape[axis + 1 :]), fill, x.dtype)
        padded[(slice(None),) * axis + (places[kept],)] = x.compress(kept, axis)
        x = padded
    return x


def windows(x, sizes, strides, dilations):
    """Axes that count windows, then axes through one."""
    spans = [(size - 1) * dilation + 1 for size, dilation in zip(sizes, dilations, strict=True)]
    require(all(span <= extent for span, extent in zip(spans, x.shape, strict=True)))
    view = np.lib.stride_tricks.sliding_window_view(x, spans)
    return view[tuple(slice(None, None, step) for step in (*strides, *dilations))]


def convolve(x, kernel, low, high, strides, spacing, dilations, groups):
    """x is [batch, feature, places...] and the kernel [out, in, taps...]."""
    x = pad(x, 0, [0, 0, *low], [0, 0, *high], [0, 0, *(step - 1 for step in spacing)])
    view = windows(x, [1, 1, *kernel.shape[2:]], [1, 1, *strides], [1, 1, *dilations])
    view = view.squeeze((x.ndim, x.ndim + 1))
    axes = [1, *range(x.ndim, view.ndim)], range(1, kernel.ndim)
    pairs = zip(np.split(view, groups, 1), np.split(kernel, groups), strict=True)
    return np.moveaxis(np.concatenate([np.tensordot(*pair, axes) for pair in pairs], -1), -1, 1)


def window_places(shape, starts, axes, sizes):
    """An index of the windows at starts[..., i] along axes[i], each clamped to fit; and for each,
    whether it fitted as it was."""
    fits, index = np.ones(starts.shape[:-1], bool), []
    for axis, offsets in enumerate(np.indices(sizes, sparse=True)):
        start = np.zeros(fits.shape, np.int64)
        if axis in axes:
            wanted = starts[..., axes.index(axis)].astype(F64)
            start = np.clip(wanted, 0, shape[axis] - sizes[axis]).astype(np.int64)
            fits &= start == wanted
        index.append(np.reshape(start, fits.shape + (1,) * len(sizes)) + offsets)
    return np.broadcast_arrays(*index), fits


def gather(x, starts, axes, sizes):
    return x[tuple(window_places(x.shape, starts, axes, sizes)[0])]


def scatter(x, starts, updates, axes, name):
    """Windows go in one after the other. Without a combiner's name, they replace."""
    index, fits = window_places(x.shape, starts, axes, updates.shape[starts.ndim - 1 :])
    index, updates = tuple(places[fits].ravel() for places in index), updates[fits].ravel()

    def formula(ufunc, both):
        out = both[: x.size].reshape(x.shape).copy()
        ufunc.at(out, index, both[x.size :])
        return out

    if name:
        return combined(name, formula, np.concatenate([x.ravel(), updates]))
    out = x.copy()
    out[index] = updates
    return out


def sort(keys, *others, axis, is_descending):
    require(kind_of(keys.dtype) != "f" or not np.isnan(keys).any())
    ranks = wide(keys) if kind_of(keys.dtype) == "f" else keys
    if is_descending:
        ranks = -ranks if kind_of(keys.dtype) == "f" else ~ranks
    order = np.argsort(ranks, axis, kind="stable")
    return [np.take_along_axis(x, order, axis) for x in (keys, *others)]


def repeat_while(test, step, *carries):
    while test(*carries)[0]:
        carries = step(*carries)
    return list(carries)


def choose_branch(*branches_and_index):
    *branches, index = branches_and_index
    return branches[index if 0 <= index < len(branches) else -1]()
