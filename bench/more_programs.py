"""More race programs, as users write them: other layouts and types, prime sizes, batch 1, and
arrays larger than the cache. The table has the form that `race.py --programs` takes.
"""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import programs
from jax import lax
from programs import indices, normal

PROGRAMS = {}

program = functools.partial(programs.program, table=PROGRAMS)


@program("elementwise", normal(1009, 2003), normal(1009, 2003))
def swiglu_prime(gate, up):
    return jax.nn.silu(gate) * up


@program("elementwise", *[normal(1 << 24)] * 2)
def axpy_past_cache(x, y):
    return 2.5 * x + y


@program("elementwise", normal(2, 300, 301, dtype=np.float64))
def complex_phase(parts):
    wave = lax.complex(parts[0], parts[1])
    return wave * jnp.exp(1j * jnp.abs(wave) ** 2)


@program("elementwise", indices(256, 480, 640, 3, dtype=np.uint8))
def image_to_planes(image):
    mean, deviation = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
    return ((image.astype(jnp.float32) / 255 - mean) / deviation).transpose(2, 0, 1)


@program("reduction", normal(257, 4099), normal(4099))
def rms_norm_bf16(x, gain):
    h = x.astype(jnp.bfloat16)
    power = jnp.square(h.astype(jnp.float32)).mean(-1, keepdims=True)
    return h * lax.rsqrt(power + 1e-6) * gain.astype(jnp.bfloat16)


@program("reduction", normal(16, 64, 28, 28), normal(64), normal(64))
def batch_norm_nchw(x, gain, bias):
    mean, variance = x.mean((0, 2, 3), keepdims=True), x.var((0, 2, 3), keepdims=True)
    return (x - mean) * lax.rsqrt(variance + 1e-5) * gain[:, None, None] + bias[:, None, None]


@program("reduction", normal(997, 503, dtype=np.float64))
def logsumexp_columns(x):
    return jax.nn.logsumexp(x, axis=0)


@program("reduction", normal(20011, 8), normal(16, 8))
def kmeans_step(points, centres):
    nearest = ((points[:, None] - centres) ** 2).sum(-1).argmin(1)
    members = jax.nn.one_hot(nearest, 16, dtype=points.dtype)
    return members.T @ points / members.sum(0)[:, None]


@program("reduction", normal(1000003), normal(1000003))
def cosine_similarity(a, b):
    return (a * (a + b)).sum() * lax.rsqrt((a * a).sum() * ((a + b) ** 2).sum())


@program("layout", normal(66, 66, 66))
def laplacian_periodic(u):
    return sum(jnp.roll(u, shift, axis) for shift in (-1, 1) for axis in range(3)) - 6 * u


@program("layout", normal(4, 127, 12, 64), normal(127, 32))
def rotary_interleaved(x, angle):
    a, b = x[..., ::2], x[..., 1::2]
    cos, sin = jnp.cos(angle)[:, None], jnp.sin(angle)[:, None]
    return jnp.stack([a * cos - b * sin, a * sin + b * cos], -1).reshape(x.shape)


@program("matmul", normal(509, 251, dtype=np.float64), normal(383, 251, dtype=np.float64))
def rbf_kernel_f64(a, b):
    return jnp.exp(-((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T) / 251)


@program("matmul", normal(1, 768), normal(3072, 768, scale=0.04), normal(768, 3072, scale=0.02))
def mlp_batch_1(x, up, down):
    return x + jax.nn.gelu(x @ up.T) @ down.T


@program("model", normal(12, 64), normal(12, 1021, 64), normal(12, 1021, 64), indices(1021))
def decode_attention(q, keys, values, length):
    scores = jnp.einsum("hd,htd->ht", q, keys) / 8
    weights = jax.nn.softmax(jnp.where(jnp.arange(1021) <= length, scores, -jnp.inf))
    return jnp.einsum("ht,htd->hd", weights, values)


@program("model", normal(2, 32, 57, 57), normal(48, 32, 3, 3, scale=0.06))
def strided_conv_nchw(x, kernel):
    return jax.nn.relu(lax.conv(x, kernel, (2, 2), "SAME"))


@program("model", normal(1, 56, 56, 96), normal(3, 3, 1, 96), normal(96, 24, scale=0.1))
def separable_conv(x, depthwise, pointwise):
    layout = ("NHWC", "HWIO", "NHWC")
    h = lax.conv_general_dilated(
        x, depthwise, (1, 1), "SAME", dimension_numbers=layout, feature_group_count=96
    )
    return jnp.clip(h, 0, 6) @ pointwise


@program(
    "model", normal(4999, 37, dtype=np.float64), normal(37, dtype=np.float64), indices(2, 4999)
)
def logistic_gradient(x, weights, labels):
    def loss(w):
        logits = x @ w
        return (jnp.logaddexp(0, logits) - labels * logits).mean()

    return jax.value_and_grad(loss)(weights)


@program("loop", normal(2000, 2, dtype=np.float64))
def kalman_filter(readings):
    move, see = np.eye(4) + 0.1 * np.eye(4, k=2), np.eye(2, 4)

    def step(state, reading):
        mean, spread = move @ state[0], move @ state[1] @ move.T + 0.01 * np.eye(4)
        s = see @ spread @ see.T + np.eye(2)
        inverse = jnp.array([[s[1, 1], -s[0, 1]], [-s[1, 0], s[0, 0]]])
        gain = spread @ see.T @ inverse / (s[0, 0] * s[1, 1] - s[0, 1] * s[1, 0])
        mean = mean + gain @ (reading - see @ mean)
        return (mean, spread - gain @ see @ spread), mean

    return lax.scan(step, (np.zeros(4), np.eye(4)), readings)[1]


@program("loop", normal(500, 48), normal(48, 48))
def viterbi_scores(emissions, transitions):
    def step(scores, emission):
        paths = scores[:, None] + transitions
        return paths.max(0) + emission, paths.argmax(0)

    return lax.scan(step, emissions[0], emissions[1:])


@program("indexing", normal(500009))
def histogram(x):
    return jnp.zeros(256, jnp.int32).at[jnp.clip(x * 32 + 128, 0, 255).astype(jnp.int32)].add(1)
