// The loop multiplies by a copy of the argument, which is made once.
// RUN: frit opt %s --lower-scans --simplify --copy-weights | FileCheck %s
// CHECK: %[[COPY:.*]] = "frit.stop_gradient"(%arg1)
// CHECK: fritx.while
// CHECK: "frit.dot"(%{{.*}}, %[[COPY]])
module attributes {frit.version = 1 : i64} {
  func.func @main(%start: tensor<32xf32>, %w: tensor<32x32xf32>) -> tensor<32xf32> {
    %0 = "fritx.scan"(%start) ({
    ^bb0(%h: tensor<32xf32>):
      %1 = "frit.dot"(%h, %w) {batch = array<i64: 0>, contracted = array<i64: 1>} : (tensor<32xf32>, tensor<32x32xf32>) -> tensor<32xf32>
      "fritx.yield"(%1) : (tensor<32xf32>) -> ()
    }) {carries = array<i64: 1>, length = array<i64: 100>, reverse = array<i64: 0>} : (tensor<32xf32>) -> tensor<32xf32>
    return %0 : tensor<32xf32>
  }
}
