// A product reads a row of a stack where it lies: the gather is in the dot's own stage.
// RUN: frit opt %s --simplify --expand --fuse | FileCheck %s
// CHECK: fritx.gather
// CHECK-NOT: target
// CHECK: frit.dot
// CHECK: target = "dot"
func.func @main(%x: tensor<8x64xf32>, %stack: tensor<5x64x64xf32>, %layer: tensor<i32>) -> tensor<8x64xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %row = stablehlo.dynamic_slice %stack, %layer, %zero, %zero, sizes = [1, 64, 64] : (tensor<5x64x64xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x64x64xf32>
  %w = stablehlo.reshape %row : (tensor<1x64x64xf32>) -> tensor<64x64xf32>
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<8x64xf32>, tensor<64x64xf32>) -> tensor<8x64xf32>
  return %y : tensor<8x64xf32>
}
