// The state of a loop is split before it, and stacked only after it.
// RUN: frit opt %s --simplify --expand --split-components | FileCheck %s
// CHECK: fritx.while
// CHECK: ^bb0(%{{.*}}: tensor<i32>, %{{.*}}: tensor<100x1xf32>, %{{.*}}: tensor<100x1xf32>)
// CHECK-NOT: tensor<100x2xf32>
// CHECK: frit.sin
// CHECK-NOT: tensor<100x2xf32>
// CHECK: fritx.yield
// CHECK-COUNT-2: frit.insert
func.func @main(%start: tensor<100x2xf32>, %turns: tensor<i32>) -> tensor<100x2xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %end:2 = stablehlo.while(%i = %zero, %state = %start) : tensor<i32>, tensor<100x2xf32>
  cond {
    %more = stablehlo.compare LT, %i, %turns : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %x = stablehlo.slice %state [0:100, 0:1] : (tensor<100x2xf32>) -> tensor<100x1xf32>
    %v = stablehlo.slice %state [0:100, 1:2] : (tensor<100x2xf32>) -> tensor<100x1xf32>
    %force = stablehlo.sine %x : tensor<100x1xf32>
    %change = stablehlo.concatenate %v, %force, dim = 1 : (tensor<100x1xf32>, tensor<100x1xf32>) -> tensor<100x2xf32>
    %next = stablehlo.add %state, %change : tensor<100x2xf32>
    %count = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %count, %next : tensor<i32>, tensor<100x2xf32>
  }
  return %end#1 : tensor<100x2xf32>
}
