"""The parts of StableHLO, and of its text, that JAX itself does not write."""

import re
import threading
from pathlib import Path

import numpy as np
import pytest

import frit

FOLDER = Path(__file__).parent.parent / "stablehlo"


def arguments_of(text):
    generator = np.random.default_rng(0)
    signature = re.search(r"@main\((.*?)\)", text)[1]
    for extents, element in re.findall(r"tensor<((?:\d+x)*)(\w+)>", signature):
        numbers = generator.uniform(-1.5, 5, [int(n) for n in extents.split("x")[:-1]])
        yield np.asarray(numbers).astype({"f32": np.float32, "i32": np.int32}[element])


def program(arguments, result, body):
    return f"func.func @main({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"


@pytest.mark.parametrize("name", ["batch_norm", "products", "tuples"])
def test_matches_xla(name):
    jax = pytest.importorskip("jax")
    backend = pytest.importorskip("jax.extend").backend.get_backend()
    text = (FOLDER / f"{name}.mlir").read_text()
    arguments = list(arguments_of(text))
    executable = backend.compile_and_load(text, backend.devices())
    expected = executable.execute([jax.device_put(x) for x in arguments])
    for got, want in zip(frit.parse(text)(*arguments), expected, strict=True):
        np.testing.assert_allclose(got, np.asarray(want), rtol=1e-5, atol=1e-5, strict=True)


def run(name):
    text = (FOLDER / f"{name}.mlir").read_text()
    arguments = list(arguments_of(text))
    return arguments, frit.parse(text)(*arguments)


def assert_all_equal(results, expected):
    for got, want in zip(results, expected, strict=True):
        np.testing.assert_array_equal(got, want)


def test_bodies_may_hold_anything():
    (x, y), results = run("bodies")
    scattered = x.copy()
    scattered[2] = np.max([x[2], y[0], y[2]], 0)
    pooled = np.lib.stride_tricks.sliding_window_view(x, (2, 2)).max((2, 3))
    assert_all_equal(results, [np.maximum(x, y), x.max(1), scattered, -np.sort(-x), pooled])


def test_index_axes_may_be_in_any_order():
    (x, at, updates), results = run("indexing")
    gathered, added, raised = np.empty_like(updates), x.copy(), x.copy()
    for i, batch in np.ndindex(2, 3):
        column, row = at[:, i, batch]
        window = batch, slice(np.clip(row, 0, 2), np.clip(row, 0, 2) + 2), np.clip(column, 0, 4)
        gathered[i, :, batch] = x[window]
        if 0 <= row <= 2 and 0 <= column <= 4:
            added[window] += updates[i, :, batch]
            raised[window] = np.maximum(raised[window], -updates[i, :, batch])
    assert_all_equal(results, [gathered, added, raised, np.stack([x[:2, 0, :3]] * 2)])


def test_attributes_may_be_operands():
    text = (FOLDER / "dynamic.mlir").read_text()
    x, w, _ = arguments_of(text)
    results = frit.parse(text)(x, w, np.int32([0, 1, 2]))
    padded = np.full((3, 13, 7), 9, np.float32)
    padded[1:, ::3, :5] = x[:, :, 1:]
    dilated = np.zeros((2, 2, 14), np.float32)
    dilated[:, :, 1:12:2] = x[:, :2]
    taps = np.stack([dilated[:, :, 0:11:2], dilated[:, :, 3::2]], -1)
    convolved = np.einsum("bipt,oit->bpo", taps, w)
    expected = [padded[:, :12], x[:1, 1::3, 2:5], x[:, 1, 2:5], convolved, x]
    for got, want in zip(results, expected, strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-5, strict=True)


def test_chlo_broadcasts_and_scans():
    (x, y, z), results = run("chlo")
    carries = np.stack([x[:, 1] - (x[:, 2] - y), x[:, 2] - y, y], 1)
    expected = [x + y[:, None], np.where(z < x, 0.5, x), carries, x[:, 0] - carries[:, 0]]
    assert_all_equal(results, expected)


def test_normal_numbers_have_their_mean_and_deviation():
    body = """%shape = stablehlo.constant dense<[100, 100]> : tensor<2xi64>
      %r = stablehlo.rng %a, %b, %shape, distribution = NORMAL
          : (tensor<f64>, tensor<f64>, tensor<2xi64>) -> tensor<100x100xf64>"""
    text = program("%a: tensor<f64>, %b: tensor<f64>", "tensor<100x100xf64>", body)
    drawn = frit.parse(text)(np.float64(5), np.float64(2))
    np.testing.assert_allclose([drawn.mean(), drawn.std()], [5, 2], atol=0.08)


def test_constants_in_each_spelling():
    mask = [1, 0, 1, 0, 0, 1, 1, 0, 0, 1]
    pair = np.complex64([1 - 2.5j, complex(np.inf, 0.03)])
    expected = [[[1, 2], [3, 4]], [1, -2, 3], mask, pair, [1] * 4, [0, 255, 16]]
    assert_all_equal(run("constants")[1], expected)


def test_line_endings_and_a_byte_order_mark_change_nothing():
    text = program("%x: tensor<f32>", "tensor<f32>", "%r = stablehlo.negate %x : tensor<f32> // a")
    assert frit.parse("\ufeff" + text.replace("\n", "\r\n"))(np.float32(2)) == -2


@pytest.mark.parametrize("pack", [np.ravel, lambda mask: np.packbits(mask, bitorder="little")])
def test_a_mask_is_read_as_bytes_or_as_bits(pack):
    mask = np.random.default_rng(0).random((16, 16)) < 0.5
    body = f'%r = stablehlo.constant dense<"0x{pack(mask).tobytes().hex()}"> : tensor<16x16xi1>'
    np.testing.assert_array_equal(frit.parse(program("", "tensor<16x16xi1>", body))(), mask)


def test_a_bf16_sum_does_not_stall():
    body = """%ones = stablehlo.constant dense<1.0> : tensor<4096xbf16>
      %zero = stablehlo.constant dense<0.0> : tensor<bf16>
      %sum = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [0]
          : (tensor<4096xbf16>, tensor<bf16>) -> tensor<bf16>
      %r = stablehlo.convert %sum : (tensor<bf16>) -> tensor<f32>"""
    assert frit.parse(program("", "tensor<f32>", body))() == 4096


def test_a_batch_may_be_larger_than_f16_can_count():
    body = """%one = stablehlo.constant dense<1.0> : tensor<1xf16>
      %y, %r, %variance = "stablehlo.batch_norm_training"(%x, %one, %one)
          {epsilon = 0.0 : f32, feature_index = 1 : i64}
          : (tensor<70000x1xf16>, tensor<1xf16>, tensor<1xf16>)
          -> (tensor<70000x1xf16>, tensor<1xf16>, tensor<1xf16>)"""
    mean = frit.parse(program("%x: tensor<70000x1xf16>", "tensor<1xf16>", body))
    assert mean(np.full((70000, 1), 3, np.float16)) == 3


def test_the_manuals_example_of_the_dialect_runs():
    page = (Path(__file__).parents[2] / "docs/dialect.md").read_text()
    x = np.arange(16, dtype=np.float32).reshape(8, 2)
    function = frit.parse(re.search(r"```mlir\n(.*?)```", page, re.S)[1])
    np.testing.assert_array_equal(function(x=x), x @ [1, 2])


def test_a_body_may_use_values_from_outside():
    body = """%zero = stablehlo.constant dense<0> : tensor<i32>
      %r = stablehlo.reduce(%x init: %zero) across dimensions = [0]
          : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
        reducer(%a: tensor<i32>, %b: tensor<i32>) {
          %0 = stablehlo.add %a, %b : tensor<i32>
          %1 = stablehlo.remainder %0, %n : tensor<i32>
          stablehlo.return %1 : tensor<i32>
        }"""
    function = frit.parse(program("%x: tensor<4xi32>, %n: tensor<i32>", "tensor<i32>", body))
    assert function(np.int32([5, 9, 11, 6]), np.int32(7)) == 31 % 7


@pytest.mark.parametrize(
    ("given", "source", "target", "dtype"),
    [
        (np.float64([1.5, -2.25]), "2xf64", "2x4xi16", np.int16),
        (np.float16([[1, 2, 3, 4]]), "1x4xf16", "1xui64", np.uint64),
        (np.complex128([0.1 + 3j]), "1xcomplex<f64>", "1x2xcomplex<f32>", np.complex64),
        (np.complex64([[1 + 2j, 3 + 4j]]), "1x2xcomplex<f32>", "1xcomplex<f64>", np.complex128),
    ],
)
def test_bitcasts_between_widths_keep_the_bytes(given, source, target, dtype):
    body = f"%r = stablehlo.bitcast_convert %x : (tensor<{source}>) -> tensor<{target}>"
    got = frit.parse(program(f"%x: tensor<{source}>", f"tensor<{target}>", body))(given)
    assert (got.dtype, got.tobytes()) == (dtype, given.tobytes())


def chain_of_calls(depth, calls_each):
    def function(level):
        body = f"%0 = call @f{level + 1}(%x) : (tensor<f32>) -> tensor<f32>\n"
        body += f"%1 = call @f{level + 1}(%0) : (tensor<f32>) -> tensor<f32>\n" * (calls_each - 1)
        body = body if level < depth else "%0 = stablehlo.add %x, %x : tensor<f32>\n"
        name = f"private @f{level}" if level else "@main"
        return (
            f"func.func {name}(%x: tensor<f32>) -> tensor<f32> {{ {body} return %0 : tensor<f32> }}"
        )

    return "\n".join(map(function, range(depth + 1)))


def nested_cases(depth):
    body = "%r = stablehlo.negate %x : tensor<i32>"
    for level in range(depth):
        body = body.replace("%r ", f"%v{level} ") + f"\nstablehlo.return %v{level} : tensor<i32>"
        body = f'%r = "stablehlo.case"(%x) ({{ {body} }}) : (tensor<i32>) -> tensor<i32>'
    return program("%x: tensor<i32>", "tensor<i32>", body)


def on_a_small_stack(work):
    outcome = []

    def attempt():
        try:
            outcome.append(work())
        except frit.Error as error:
            outcome.append(str(error))

    usual = threading.stack_size(256 << 10)
    thread = threading.Thread(target=attempt)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    return outcome[0]


def test_programs_at_the_limits_run_on_a_small_stack():
    assert on_a_small_stack(lambda: frit.parse(chain_of_calls(128, 1))(np.float32(1))) == 2
    assert on_a_small_stack(lambda: frit.parse(nested_cases(32))(np.int32(1))) == -1


PAST_LIMITS = {
    "calls are nested past the limit of 128": chain_of_calls(5000, 1),
    "with its calls inlined, the program is past the limit": chain_of_calls(60, 2),
    "nesting is past the limit of 32": nested_cases(500),
    "nested deeper than its type": program(
        "",
        "tensor<1xi8>",
        f"%r = stablehlo.constant dense<{'[' * 9999}1{']' * 9999}> : tensor<1xi8>",
    ),
    "past the limit of 32": program(f"%r: {'tuple<' * 9999}{'>' * 9999}", "tensor<f32>", ""),
    "with no encoding": program(f"%r: tensor<f32, affine_map<() -> ({'-' * 99999}1)>>", "", ""),
}


@pytest.mark.parametrize("message", PAST_LIMITS)
def test_programs_past_the_limits_are_refused(message):
    assert message in on_a_small_stack(lambda: frit.parse(PAST_LIMITS[message]))


@pytest.mark.parametrize("element", ["i1", "i8", "ui16", "i64", "bf16", "f64", "complex<f32>"])
def test_each_elementwise_primitive_runs_or_refuses_each_type(element):
    table = (Path(__file__).parents[2] / "dialects/primitives.def").read_text()
    tensor = f"tensor<3x{element}>"
    for macro, name in re.findall(r"^(UNARY|BINARY)\(\w+, (\w+),", table, re.M):
        count = 1 + (macro == "BINARY")
        operands, types = ", ".join(["%x"] * count), ", ".join([tensor] * count)
        body = f"""%i = "frit.iota"() {{axis = array<i64: 0>}} : () -> tensor<3xi32>
          %x = "frit.convert"(%i) : (tensor<3xi32>) -> {tensor}
          %r = "frit.{name}"({operands}) : ({types}) -> {tensor}"""
        try:
            function = frit.parse(program("", tensor, body))
        except frit.Error as error:
            assert re.search("does not take|declared to give|parts must be", str(error))
        else:
            assert function().shape == (3,)
