"""The public race programs: what people compile with jax.jit, at sizes they use.

Each entry maps a name to (family, function, inputs). `inputs` takes a seeded
generator and returns NumPy arrays. Every function returns arrays only.
"""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

PROGRAMS = {}


def normal(*shape, scale=1.0, dtype=np.float32):
    return lambda rng: (rng.standard_normal(shape) * scale).astype(dtype)


def uniform(low, high, *shape, dtype=np.float32):
    return lambda rng: rng.uniform(low, high, shape).astype(dtype)


def indices(bound, *shape, dtype=np.int32):
    return lambda rng: rng.integers(0, bound, shape, dtype=dtype)


def weight(rows, columns):
    return normal(rows, columns, scale=rows**-0.5)


def program(family, *makers, name=None, table=PROGRAMS):
    def register(function):
        table[name or function.__name__] = (family, function, lambda rng: [m(rng) for m in makers])
        return function

    return register


@program("elementwise", normal(256, 1024), normal(1024))
def gelu_bias(x, bias):
    return jax.nn.gelu(x + bias)


@program("elementwise", *[normal(1 << 18)] * 3, uniform(0.1, 1, 1 << 18))
def adam(weights, gradient, m, v):
    m = 0.9 * m + 0.1 * gradient
    v = 0.999 * v + 0.001 * gradient * gradient
    return weights - 1e-3 * m / (jnp.sqrt(v) + 1e-8), m, v


@program(
    "elementwise", uniform(20, 80, 1 << 18), uniform(20, 80, 1 << 18), uniform(0.2, 3, 1 << 18)
)
def black_scholes(spot, strike, years):
    spread = 0.3 * jnp.sqrt(years)
    d1 = (jnp.log(spot / strike) + 0.065 * years) / spread

    def cdf(d):
        return 0.5 + 0.5 * lax.erf(d * 0.5**0.5)

    discounted = strike * jnp.exp(-0.02 * years)
    call = spot * cdf(d1) - discounted * cdf(d1 - spread)
    return call, call - spot + discounted


@program("elementwise", indices(1 << 30, 2))
def random_normal(seed):
    return jax.random.normal(
        jax.random.wrap_key_data(seed.astype(jnp.uint32)), (1 << 18,), jnp.float32
    )


@program("reduction", normal(2, 2))
def tiny_sum(x):
    return x.sum()


@program("reduction", normal(512, 1000))
def softmax(x):
    return jax.nn.softmax(x)


@program("reduction", normal(512, 768), normal(768), normal(768))
def layer_norm(x, gain, bias):
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(
        x.var(-1, keepdims=True) + 1e-5
    ) * gain + bias


@program("reduction", normal(128, 8192), indices(8192, 128))
def cross_entropy_grad(logits, labels):
    def loss(z):
        return -jnp.take_along_axis(jax.nn.log_softmax(z), labels[:, None], 1).mean()

    return jax.value_and_grad(loss)(logits)


@program("reduction", normal(8192, 100))
def column_stats(x):
    return x.mean(0), x.std(0), x.argmax(0)


@program("reduction", normal(1024, 3), uniform(0.5, 2, 1024))
def n_body(position, mass):
    offset = position[None] - position[:, None]
    inverse = lax.rsqrt((offset * offset).sum(-1) + 0.01)
    return (offset * (mass * inverse**3)[..., None]).sum(1)


@program("reduction", normal(256, 2048))
def cumulative_sum(x):
    return jnp.cumsum(x, axis=1)


@program("layout", normal(1000, 1000), normal(1000, 1000))
def transpose_add(a, b):
    return a.T + b


@program("layout", normal(8, 512, 64), uniform(0, 6, 512, 32))
def rotary(x, angle):
    a, b, cos, sin = x[..., :32], x[..., 32:], jnp.cos(angle), jnp.sin(angle)
    return jnp.concatenate([a * cos - b * sin, a * sin + b * cos], -1)


@program("layout", normal(258, 258, dtype=np.float64))
def heat_stencil(grid):
    def step(_, u):
        return u.at[1:-1, 1:-1].set(
            0.25 * (u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2])
        )

    return lax.fori_loop(0, 50, step, grid)


program("matmul", normal(64, 64), weight(64, 64), name="matmul_64")(lambda a, b: a @ b)
program("matmul", normal(1024, 1024), weight(1024, 1024), name="matmul_1024")(lambda a, b: a @ b)
program("matmul", normal(2048), weight(2048, 2048), name="vector_matrix")(lambda a, b: a @ b)
program("matmul", normal(8192, 4, 4), normal(8192, 4, 4), name="batched_4x4")(lambda a, b: a @ b)


@program(
    "matmul",
    *[normal(*s, scale=0.1, dtype=np.float64) for s in [(48, 48), (48, 4, 48), (48, 4, 48)]],
)
def tensor_network(edge, top, bottom):
    for _ in range(8):
        edge = jnp.einsum("ab,apc,bpd->cd", edge, top, bottom)
        edge = edge / jnp.linalg.norm(edge)
    return edge


@program("model", *[normal(8, 512, 64)] * 3)
def causal_attention(q, k, v):
    scores = jnp.einsum("hqd,hkd->hqk", q, k) * q.shape[-1] ** -0.5
    scores = jnp.where(jnp.tri(q.shape[1], dtype=bool), scores, -1e30)
    return jax.nn.softmax(scores) @ v


@program("model", weight(784, 256), normal(256), weight(256, 10), normal(64, 784), indices(10, 64))
def mlp_train_step(w1, b1, w2, x, labels):
    def loss(p):
        logits = jnp.tanh(x @ p[0] + p[1]) @ p[2]
        return (
            -(jax.nn.log_softmax(logits) * jax.nn.one_hot(labels, 10, dtype=x.dtype)).sum(1).mean()
        )

    parameters = (w1, b1, w2)
    return tuple(p - 0.1 * g for p, g in zip(parameters, jax.grad(loss)(parameters), strict=False))


@program(
    "model",
    normal(128, 256),
    *[weight(256, 768), weight(256, 256), weight(256, 1024), weight(1024, 256)] * 4,
)
def transformer_4_layers(x, *weights):
    def norm(h):
        return h * lax.rsqrt((h * h).mean(-1, keepdims=True) + 1e-6)

    for qkv, out, up, down in zip(*[iter(weights)] * 4, strict=False):
        q, k, v = (norm(x) @ qkv).reshape(128, 3, 4, 64).transpose(1, 2, 0, 3)
        x = x + causal_attention(q, k, v).transpose(1, 0, 2).reshape(128, 256) @ out
        x = x + jax.nn.gelu(norm(x) @ up) @ down
    return x


@program("model", normal(1, 56, 56, 64), *[normal(3, 3, 64, 64, scale=1 / 24)] * 2)
def residual_conv(x, k1, k2):
    def conv(h, k):
        return lax.conv_general_dilated(
            h, k, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")
        )

    y = jax.nn.relu(x + conv(jax.nn.relu(conv(x, k1)), k2))
    return lax.reduce_window(y, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")


@program("loop", uniform(0.1, 1, 4, dtype=np.float64))
def runge_kutta(state):
    def slope(s):
        return jnp.stack(
            [s[2], s[3], -jnp.sin(s[0]) + 0.1 * (s[1] - s[0]), -jnp.sin(s[1]) + 0.1 * (s[0] - s[1])]
        )

    def step(s, _):
        k1 = slope(s)
        k2 = slope(s + 0.005 * k1)
        k3 = slope(s + 0.005 * k2)
        s = s + 0.01 / 6 * (k1 + 2 * k2 + 2 * k3 + slope(s + 0.01 * k3))
        return s, s

    return lax.scan(step, state, length=5000)[1]


@program("loop", normal(200, 64), weight(128, 256))
def lstm(sequence, weights):
    def step(carry, x):
        h, c = carry
        i, f, g, o = jnp.split(jnp.concatenate([x, h]) @ weights, 4)
        c = jax.nn.sigmoid(f) * c + jax.nn.sigmoid(i) * jnp.tanh(g)
        h = jax.nn.sigmoid(o) * jnp.tanh(c)
        return (h, c), h

    return lax.scan(step, (jnp.zeros(64, sequence.dtype),) * 2, sequence)[1]


@program("linalg", normal(200, 3, dtype=np.float64), normal(200, dtype=np.float64))
def gaussian_process(points, values):
    covariance = jnp.exp(-0.5 * ((points[:, None] - points) ** 2).sum(-1)) + 0.1 * jnp.eye(200)
    factor = jnp.linalg.cholesky(covariance)
    return (
        values @ jax.scipy.linalg.cho_solve((factor, True), values)
        + 2 * jnp.log(jnp.diag(factor)).sum()
    )


@program("linalg", normal(2, 24, 24, dtype=np.float64))
def svd_truncate(parts):
    u, s, vh = jnp.linalg.svd(parts[0] + 1j * parts[1])
    return (u[:, :8] * s[:8]) @ vh[:8]


@program("indexing", normal(10000, 64), indices(10000, 20000), indices(2000, 20000))
def embedding_bag(table, rows, bags):
    return jax.ops.segment_sum(table[rows], bags, 2000)


@program("indexing", normal(64, 2048))
def sort_rows(x):
    return jnp.sort(x)


@program("indexing", normal(16, 32000))
def top_k(x):
    return tuple(lax.top_k(x, 40))
