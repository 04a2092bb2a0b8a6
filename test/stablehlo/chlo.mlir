// The ops of CHLO that producers other than JAX write.
func.func @main(%x: tensor<2x3xf32>, %y: tensor<2xf32>, %z: tensor<3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) {
  %sum = chlo.broadcast_add %x, %y {broadcast_dimensions = array<i64: 0>}
      : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  %is_less = chlo.broadcast_compare %z, %x {comparison_direction = #chlo<comparison_direction LT>}
      : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %half = "chlo.constant_like"(%z) {value = 0.5 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %chosen = chlo.broadcast_select %is_less, %half, %x
      : (tensor<2x3xi1>, tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %scan:2 = chlo.scan(%x) inits(%y) dimension=1 attributes {is_reverse = true} {
  ^bb0(%column: tensor<2xf32>, %carry: tensor<2xf32>):
    %next = stablehlo.subtract %column, %carry : tensor<2xf32>
    stablehlo.return %carry, %next : tensor<2xf32>, tensor<2xf32>
  } : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>)
  return %sum, %chosen, %scan#0, %scan#1
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>
}
