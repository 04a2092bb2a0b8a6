"""Every derivative and batching rule, against JAX and against finite differences.

A case is an expression in x, y and z, which is evaluated with frit's names and with JAX's.
"""

import functools
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.special

import frit

jax = pytest.importorskip("jax")
jax.config.update("jax_enable_x64", True)
jax.config.update("jax_disable_most_optimizations", True)
lax, jnp = jax.lax, jax.numpy
ROWS = 2


def jax_conv(x, kernel, stride=1, padding=0, dilation=1, input_dilation=1, groups=1):
    places = "HW"[: x.ndim - 2]
    stride, padding, input_dilation, dilation = (
        [setting] * len(places) for setting in (stride, (padding,) * 2, input_dilation, dilation)
    )
    layouts = (f"N{places}C", f"{places}IO", f"N{places}C")
    settings = stride, padding, input_dilation, dilation, layouts, groups
    return lax.conv_general_dilated(x, kernel, *settings)


def jax_pool(x, initial, combine, window, stride, padding):
    edges = [(0, 0), (padding, padding), (padding, padding), (0, 0)]
    return lax.reduce_window(
        x, initial, combine, (1, window, window, 1), (1, stride, stride, 1), edges
    )


def jax_windows(x, size, axis):
    places = np.arange(x.shape[axis] - size + 1)[:, None] + np.arange(size)
    return jnp.moveaxis(jnp.take(x, places, axis), axis + 1, -1)


def with_rules(api, np):
    """Functions whose rules are not their true derivatives, so that ignoring one shows."""
    doubled, bounded = (
        api.custom_jvp(lambda x, y: np.sin(x) * y),
        api.custom_vjp(lambda x, y: x * y),
    )
    doubled.defjvp(lambda p, t: (doubled(*p), 2 * np.cos(p[0]) * t[0] + doubled(*p) * t[1]))
    bounded.defvjp(lambda x, y: (bounded(x, y), (x, y)), lambda r, c: (np.tanh(c * r[1]), c * r[0]))
    nested = api.custom_jvp(np.exp)
    nested.defjvp(lambda p, t: (nested(*p), scaled(t[0], p[0])))
    scaled = api.custom_jvp(lambda t, x: t * np.cos(x))
    scaled.defjvp(lambda p, t: (scaled(*p), scaled(t[0], p[1]) + t[1] * p[0]))
    return {"doubled": doubled, "bounded": bounded, "nested": nested}


FRIT = {
    **vars(frit),
    **with_rules(frit, np),
    "np": np,
    "i1e": scipy.special.i1e,
    "fold": lambda step, x, rows: frit.scan(lambda c, row: (step(c, row), None), x, rows)[0],
    "cummax": np.maximum.accumulate,
    "cummin": np.minimum.accumulate,
    "windows": np.lib.stride_tricks.sliding_window_view,
    "sum_pool": lambda x, window, stride: frit.nn.avg_pool(x, window, stride) * window**2,
}
JAX = {
    **{
        name: getattr(module, name)
        for module in (jax.scipy.special, lax, jax)
        for name in dir(module)
    },
    **with_rules(jax, jnp),
    "np": jnp,
    "zeta": jax.scipy.special.zeta,
    # Inside a scan, JAX forgets a custom JVP after the first derivative.
    "fold": lambda step, x, rows: functools.reduce(step, rows, x),
    "polygamma": jax.scipy.special.polygamma,
    "nn": SimpleNamespace(
        **vars(jax.nn),
        conv=jax_conv,
        max_pool=lambda x, *settings: jax_pool(x, -np.inf, lax.max, *settings),
    ),
    "sum_pool": lambda x, window, stride: jax_pool(x, 0.0, lax.add, window, stride, 0),
    "windows": jax_windows,
    "lu_factor": jax.scipy.linalg.lu_factor,
    "solve_triangular": lambda a, b, upper=False, transposed=False, **options: (
        jax.scipy.linalg.solve_triangular(a, b, int(transposed), not upper, **options)
    ),
}
for names in FRIT, JAX:
    names["array"], names["eye"] = np.array, np.eye


def real(*shape):
    return lambda random: random.normal(size=shape)


def within(low, high, *shape):
    return lambda random: random.uniform(low, high, shape or (5,))


def both_parts(*shape):
    return lambda random: random.normal(size=shape) + 1j * random.normal(size=shape)


def tied(*shape):
    return lambda random: random.integers(-1, 2, shape or (24,)).astype(float)


def places(low, high, *shape):
    return lambda random: random.integers(low, high, shape)


V, UNIT, POSITIVE, Z = real(5), within(-0.9, 0.9), within(0.3, 3), both_parts(5)
M, CUBE, IMAGE = real(4, 4), real(3, 4, 5), real(2, 7, 6, 4)
ANALYTIC = "exp expm1 sin cos tan arctan sinh cosh tanh arcsinh square negative reciprocal"
ON_A_DOMAIN = {"sqrt": POSITIVE, "log": POSITIVE, "log1p": POSITIVE, "arccosh": within(1.2, 3)}
ON_A_DOMAIN |= {
    "arcsin": UNIT,
    "arccos": UNIT,
    "arctanh": UNIT,
    "log2": POSITIVE,
    "log10": POSITIVE,
}


def each(names, form, *arguments):
    return [(form.replace("F", name), *arguments) for name in names.split()]


def together(names, form, *arguments):
    """Several functions in one case, which saves compiling JAX's side for each."""
    return "[" + ", ".join(form.replace("F", name) for name in names.split()) + "]", *arguments


SMOOTH = [
    together(ANALYTIC, "np.F(x)", V),
    together(ANALYTIC, "np.F(x)", Z),
    # JAX's derivative of arccosh has the wrong sign in the left half of the plane.
    together(" ".join(ON_A_DOMAIN), "np.F(x + 1j * y)", POSITIVE, V),
    *[(f"np.{name}(x)", domain) for name, domain in ON_A_DOMAIN.items()],
    together("cbrt exp2 sinc abs sign floor ceil rint trunc deg2rad nan_to_num", "np.F(x)", V),
    together("abs real imag conj angle", "np.F(x)", Z),
    together("erf erfc erfinv", "F(x)", UNIT),
    together("rsqrt gammaln digamma", "F(x)", POSITIVE),
    ("polygamma(2, x)", POSITIVE),
    together(
        "sigmoid silu softplus elu gelu softmax log_softmax leaky_relu", "nn.F(x)", real(3, 4)
    ),
    together("add subtract multiply divide arctan2 hypot logaddexp logaddexp2", "np.F(x, y)", V, V),
    together("fmod remainder maximum minimum fmax copysign floor_divide", "np.F(x, y)", V, V),
    ("[x * y, x / y, x**y, x - y.real, x.real + 1j * y.imag]", Z, Z),
    ("[x**y, x**3, x**-2, 2.0**y, x**0.5]", POSITIVE, V),
    ("np.where(x > 0, x * y, z)", V, real(3, 1), real()),
    ("[x.astype(np.complex128) * y, (x > 0) * x, x.astype(int) * x]", V, Z),
    together("nansum nanmax nanmean ptp diff", "np.F(x)", V),
    ("[np.interp(x, np.sort(y), z), np.quantile(x, 0.3), np.average(x, weights=abs(y))]", V, V, V),
    ("[np.convolve(x, y), np.cross(x[:3], y[2:]), np.kron(x, y), np.heaviside(x, y)]", V, V),
    ("[i1e(x), zeta(3.0, x), zeta(x + 1, 0.75)]", POSITIVE),
    # Views
    ("[x.reshape(6, 10), x.transpose(2, 0, 1), np.broadcast_to(x[:, :1], (2, 3, 7, 5))]", CUBE),
    ("[x[1:, ::2, ::-1], x[::-2, 1], x[0, 1, 2] * x[2, 1, 0], np.flip(x)]", CUBE),
    ("[x[:, :1] * x[:, 3:], x[:, 1:3]]", CUBE),
    ("x[1:-1] * x[:-2] + x[2:] + x[7] * x[8] + x[30:32].sum()", real(40)),
    ("[np.concatenate([x, y, np.ones((3, 1, 5)), x], 1), np.stack([x, y])]", CUBE, CUBE),
    together("constant edge reflect wrap", "np.pad(x, ((1, 2), (0, 3)), 'F')", M),
    ("[np.roll(x, 2, 1), np.tile(x, 2), np.repeat(x, 2, 0), np.tril(x), np.diagonal(x, 1)]", M),
    ("[x.at[1:, ::2].set(y), x.at[1:, 1::2].add(y), x.at[0].set(2)]", M, real(3, 2)),
    ("[windows(x, 3, 0), windows(x, 11, 1), windows(x, 25, 1), windows(x, 1, 1)]", real(4, 25)),
    ("[np.concatenate([x, y]), x.sum() + y, x @ x]", real(0), V),
    # Combining
    together("sum mean prod max min var std", "np.F(x, (0, 2))", CUBE),
    together("sum prod cumsum cumprod", "np.F(x)", Z),
    ("[np.cumsum(x, 1), np.cumprod(x, 2), cummax(x), logsumexp(x, 1)]", CUBE),
    ("[np.sort(x, 1), top_k(x, 2)[0], np.median(x), x * np.argmax(x)]", real(3, 5)),
    ("[x @ y, y.T @ x[0, 0], x[0] @ y[:, 0], np.outer(y, x[0, 0])]", CUBE, real(5, 2)),
    ("np.einsum('abc,cadb->da', x, y)", CUBE, real(5, 3, 2, 4)),
    ("x @ y", both_parts(3, 4), both_parts(4)),
    *each(
        "1,1 2,1 3,0 1,4 1,1,dilation=2 2,2,dilation=2 1,1,input_dilation=2",
        "nn.conv(x, y, F)",
        IMAGE,
        real(3, 2, 4, 3),
    ),
    ("nn.conv(x, y, 1, 1, groups=2)", IMAGE, real(3, 3, 2, 6)),
    ("nn.conv(x, y, 2, 1, groups=4)", IMAGE, real(3, 3, 1, 4)),
    ("[nn.conv(x, y), nn.conv(x, y[:1], 2)]", real(2, 30, 3), real(12, 3, 2)),
    (
        "[nn.max_pool(x, 2, 2, 0), nn.max_pool(x, 3, 2, 1), sum_pool(x, 3, 1), sum_pool(x, 2, 3)]",
        IMAGE,
    ),
    # Indexing
    ("[x[y], x[:, y], x[y, y[0]], np.take_along_axis(x, y, 1)]", M, places(-4, 4, 4, 3)),
    ("[x.at[y].add(z), x.at[y].max(z), x.at[y].min(z)]", M, places(0, 6, 7), real(7, 4)),
    ("[x.at[y].set(z), x.at[:, y].add(z)]", M, places(0, 6), real(4)),
    ("dynamic_slice(x, (y, 1), (2, 3))", M, places(0, 6)),
    ("dynamic_update_slice(x, z, (y, 1))", M, places(0, 6), real(2, 3)),
    # Control flow
    ("cond(z > 0, lambda: (np.sin(x) * y, y), lambda: (x, np.exp(y[::-1])))", V, V, real()),
    ("switch(z, [np.sin, lambda v: v * y, lambda v: np.ones(5)], x)", V, V, places(-1, 4)),
    ("cond(z > 0, lambda: np.sqrt(z) * x, lambda: np.sqrt(-z) + x)", V, V, real()),
    *each(
        "False True",
        "scan(lambda c, r: (np.tanh(z.T @ c + r), c * r), x, y, reverse=F)",
        real(4),
        real(6, 4),
        M,
    ),
    ("scan(lambda c, r: ((c[1], c[2] * r, c[0] + 1), r), (x, np.ones(5), np.ones(5)), y)", V, V),
    ("scan(lambda c, _: ((c[0] * np.exp(c[1]), c[1]), y), (x, y), length=3)", UNIT, UNIT),
    ("scan(lambda c, r: (c * r, c), x, y)", V, real(0, 5)),
    ("scan(lambda c, r: scan(lambda d, e: (np.sin(d * e * z[0]), d), c, r), x, y)", V, M, V),
    ("scan(lambda c, r: (cond(r > 0, lambda: np.sin(c * z), lambda: c + r), c[0]), x, y)", V, V, V),
    ("fori_loop(0, 4, lambda i, a: a.at[i + 1].set(np.sin(a[i]) * y[i]), x)", V, V),
    (
        "x * while_loop(lambda c: c[0] < 9, lambda c: (c[0] + 4, c[1] * x), (y, x))[0]",
        V,
        places(0, 9),
    ),
    ("grad(lambda v: np.sum(np.sin(v * x)))(x * y)", V, V),
    ("vmap(lambda r: vmap(lambda s: np.sin(r @ s), 1)(y), out_axes=1)(x)", M, real(4, 3)),
    # Routines
    ("[np.linalg.solve(x, y), np.linalg.inv(x), np.linalg.slogdet(x)[1]]", M, real(4, 2)),
    *[
        case
        for of in (real, both_parts)
        for case in [
            ("[np.linalg.det(x), lu_factor(x)[0]]", of(4, 4)),
            ("np.linalg.cholesky(x @ x.conj().T + eye(4))", of(4, 4)),
            together(
                "upper transposed unit_diagonal",
                "solve_triangular(x + 3 * eye(4), y, F=True)",
                of(4, 4),
                of(4, 2),
            ),
            ("(lambda w, v: [w, abs(v) ** 2])(*np.linalg.eigh(x + x.conj().T))", of(3, 3)),
            ("np.linalg.eigvalsh(x + x.conj().T)", of(3, 3)),
            *[
                ("(lambda u, s, v: [s, u @ v])(*np.linalg.svd(x, False))", of(*shape))
                for shape in ((4, 2), (2, 3))
            ],
            *[("list(np.linalg.qr(x))", of(*shape)) for shape in ((4, 2), (2, 3))],
        ]
    ],
    ("[np.linalg.norm(x), np.linalg.svdvals(x), np.linalg.pinv(x)]", real(4, 3)),
    ("[np.fft.fft(x), np.fft.ifftn(x), np.fft.irfft(x), np.fft.irfft(x, 7)]", both_parts(3, 4)),
    ("[np.fft.rfft(x), np.fft.rfftn(x.T)]", real(4, 5)),
]

# Where finite differences say nothing.
KINKED = [
    together("abs sign sinc square", "np.F(x)", tied()),
    together("relu leaky_relu elu softplus silu", "nn.F(x)", tied()),
    together("sigmoid softplus silu softmax log_softmax", "nn.F(1000 * x)", tied(4, 6)),
    together("maximum minimum logaddexp", "np.F(x, y)", tied(), tied()),
    ("[np.clip(x, -1, 1), np.clip(x, 0, y + 1), x**2, x**0, abs(x) ** 3.0]", tied(), tied()),
    ("abs(x + 1j * y)", tied(), tied()),
    together("max min prod cumprod sort", "np.F(x, 1)", tied(4, 7)),
    ("[cummax(x), cummin(x)]", tied(11)),
    ("[nn.max_pool(x, 2, 2, 0), nn.max_pool(x, 3, 1, 1)]", tied(2, 5, 4, 3)),
    ("[x.at[y].max(z), x.at[y].min(z)]", tied(5), places(0, 5, 9), tied(9)),
    ("x * stop_gradient(x * y)", V, V),
    ("doubled(x * y, y)", V, V),
    ("nested(x)", V),
    ("fold(lambda c, r: doubled(c, r * z), x, y)", V, real(3, 5), V),
]
FORWARD_ONLY = [
    (
        "while_loop(lambda c: c[0] < 9, lambda c: (c[0] + 2, np.sin(c[1]) * y), (z, x))[1]",
        V,
        V,
        places(0, 9),
    ),
    ("while_loop(lambda c: c.sum() < 50, lambda c: c * 1.5 + y, x)", POSITIVE, POSITIVE),
]
REVERSE_ONLY = [
    ("bounded(np.sin(x), y) * x", V, V),
    ("scan(lambda c, r: (bounded(c, r), c), x, y)", V, real(3, 5)),
    ("vmap(bounded, (0, None))(x, y)", real(3, 5), V),
]


def flat(names, tree):
    """All the parts of all the leaves, as one real vector."""
    np = names["np"]
    leaves = [leaf.ravel() for leaf in jax.tree.leaves(tree)]
    imaginary = [leaf.imag for leaf in leaves if leaf.dtype.kind == "c"]
    return np.concatenate([leaf.real for leaf in leaves] + imaginary)


def function_of(names, expression):
    function = eval(f"lambda x, y=None, z=None: {expression}", dict(names))
    return lambda *arguments: flat(names, function(*arguments))


def derivatives(names, expression, modes, arguments, tangents):
    """The value, and its derivatives by the arguments that are not integers."""
    varied = [i for i, x in enumerate(arguments) if x.dtype.kind != "i"]
    primals, tangents = (tuple(xs[i] for i in varied) for xs in (arguments, tangents))

    def function(*primals):
        given = dict(enumerate(arguments)) | dict(zip(varied, primals, strict=True))
        return function_of(names, expression)(*given.values())

    def pulled_back(*primals):
        value, pullback = names["vjp"](function, *primals)
        return flat(names, pullback(np.cos(np.arange(value.size))))

    def along_tangents(*primals):
        return pulled_back(*primals) @ flat(names, tangents)

    found = {"value": function(*primals)}
    if "forward" in modes:
        found["forward"] = names["jvp"](function, primals, tangents)[1]
    if "reverse" in modes:
        found["reverse"] = pulled_back(*primals)
    if "twice" in modes:
        found["twice"] = flat(names, names["grad"](along_tangents, range(len(varied)))(*primals))
    return found


def assert_same(got, expected, where, tolerance=1e-9):
    for name, value in got.items():
        np.testing.assert_allclose(
            value, expected[name], tolerance, tolerance, err_msg=f"{name}, {where}"
        )


def check(case, modes):
    expression, *makers = case
    random = np.random.default_rng(zlib.crc32(expression.encode()))
    *rows, tangents = ([np.asarray(make(random)) for make in makers] for _ in range(ROWS + 1))
    ours = functools.partial(derivatives, FRIT, expression, modes, tangents=tangents)
    theirs = jax.jit(functools.partial(derivatives, JAX, expression, modes, tangents=tangents))
    found = frit.jit(lambda arguments: ours(arguments))(rows[0])
    assert_same(found, theirs(rows[0]), "alone")

    count = len(makers)
    for mapped in {range(count), *(range(i, i + 1) for i in range(count))}:
        mixed = [[(row if i in mapped else rows[0])[i] for i in range(count)] for row in rows]
        axes = [-1 if i in mapped else None for i in range(count)]
        stacks = [
            np.stack(xs, -1) if i in mapped else xs[0]
            for i, xs in enumerate(zip(*mixed, strict=True))
        ]
        batch = frit.jit(frit.vmap(lambda *arguments: ours(arguments), axes))(*stacks)
        for i, row in enumerate(mixed):
            assert_same(
                {name: x[i] for name, x in batch.items()}, theirs(row), f"mapped over {mapped}"
            )
    return rows[0], tangents, found


def cases(table):
    return pytest.mark.parametrize("case", table, ids=[case[0] for case in table])


@cases(SMOOTH)
def test_smooth_functions(case):
    arguments, tangents, found = check(case, {"forward", "reverse", "twice"})
    function, step = frit.jit(function_of(FRIT, case[0])), 1e-7
    pairs = list(zip(arguments, tangents, strict=True))
    ahead, behind = (
        function(*(x if x.dtype.kind == "i" else x + h * t for x, t in pairs))
        for h in (step, -step)
    )
    np.testing.assert_allclose(found["forward"], (ahead - behind) / (2 * step), 1e-5, 1e-5)


@cases(KINKED)
def test_ties_boundaries_and_rules(case):
    check(case, {"forward", "reverse", "twice"})


@cases(FORWARD_ONLY)
def test_while_loops_go_forward(case):
    check(case, {"forward"})


@cases(REVERSE_ONLY)
def test_custom_vjps_go_in_reverse(case):
    check(case, {"reverse", "twice"})
