// A loop that sets every row of a carry does not need what it held. One that misses a row does.
// RUN: frit opt %s --simplify | FileCheck %s
// CHECK: %[[ROOM:.*]] = "frit.empty"() : () -> tensor<20x5xf32>
// CHECK: "fritx.while"(%{{.*}}, %[[ROOM]], %arg1)
func.func @main(%all: tensor<20x5xf32>, %most: tensor<21x5xf32>, %row: tensor<1x5xf32>) -> (tensor<20x5xf32>, tensor<21x5xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %turns = stablehlo.constant dense<20> : tensor<i32>
  %end:3 = stablehlo.while(%i = %zero, %a = %all, %b = %most) : tensor<i32>, tensor<20x5xf32>, tensor<21x5xf32>
  cond {
    %more = stablehlo.compare LT, %i, %turns : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next_a = stablehlo.dynamic_update_slice %a, %row, %i, %zero : (tensor<20x5xf32>, tensor<1x5xf32>, tensor<i32>, tensor<i32>) -> tensor<20x5xf32>
    %next_b = stablehlo.dynamic_update_slice %b, %row, %i, %zero : (tensor<21x5xf32>, tensor<1x5xf32>, tensor<i32>, tensor<i32>) -> tensor<21x5xf32>
    %count = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %count, %next_a, %next_b : tensor<i32>, tensor<20x5xf32>, tensor<21x5xf32>
  }
  return %end#1, %end#2 : tensor<20x5xf32>, tensor<21x5xf32>
}
