"""Programs as NAME_1 and NAME_10, which has ten times the data or ten times the ops."""

import functools

import jax
import jax.numpy as jnp
import more_programs
import programs
from programs import indices, normal, uniform, weight

PROGRAMS = {}


def chain(n, x):
    for i in range(20 * n):
        x = jnp.sin(x) * (1 - i / 1000) - x.mean()
    return x


def training_step(x, *layers):
    def loss(layers):
        return functools.reduce(lambda h, w: h + jnp.tanh(h @ w) / 8, layers, x).var()

    return tuple(w - 0.1 * g for w, g in zip(layers, jax.grad(loss)(layers), strict=True))


def clip_all(*arrays):
    norm = jnp.sqrt(sum((x * x).sum() for x in arrays))
    return tuple(x / norm for x in arrays)


def at_scale(n):
    """Each program's function, then the makers of its inputs."""
    grid, length = round(256 * n**0.5), 20000 * n
    return {
        "adam": (programs.adam, *[normal(n << 20)] * 3, uniform(0.1, 1, n << 20)),
        "softmax": (programs.softmax, normal(2000 * n, 1000)),
        "long_softmax": (programs.softmax, normal(4, 250000 * n)),
        "column_stats": (programs.column_stats, normal(length, 100)),
        "batch_norm": (
            more_programs.batch_norm_nchw,
            normal(32 * n, 64, 28, 28),
            *[normal(64)] * 2,
        ),
        "cumsum": (programs.cumulative_sum, normal(256, 4096 * n)),
        "transpose": (programs.transpose_add, normal(1000 * n, 1000), normal(1000, 1000 * n)),
        "stencil": (programs.heat_stencil, normal(grid, grid, dtype=float)),
        "matmul": (jnp.matmul, normal(512 * n, 1024), weight(1024, 1024)),
        "attention": (programs.causal_attention, *[normal(8 * n, 512, 64)] * 3),
        "conv": (programs.residual_conv, normal(2 * n, 56, 56, 64), *[normal(3, 3, 64, 64)] * 2),
        "lstm": (programs.lstm, normal(2000 * n, 64), weight(128, 256)),
        "bags": (
            programs.embedding_bag,
            normal(10000, 64),
            indices(10000, length),
            indices(2000, length),
        ),
        "sort": (programs.sort_rows, normal(4, 2 * length)),
        "fft": (jnp.fft.rfft, normal(100000 * n)),
        "chain": (functools.partial(chain, n), normal(1000)),
        "layers": (training_step, normal(32, 64), *[weight(64, 64)] * (10 * n)),
        "arguments": (clip_all, *[normal(64, 64)] * (50 * n)),
    }


for name in at_scale(1):
    for n in (1, 10):
        function, *makers = at_scale(n)[name]
        programs.program("scaled", *makers, name=f"{name}_{n}", table=PROGRAMS)(function)
