// Ops whose attributes are operands, here ones that are known only at run time.
func.func @main(%x: tensor<2x5x6xf32>, %w: tensor<3x2x2xf32>, %n: tensor<3xi32>)
    -> (tensor<3x12x7xf32>, tensor<1x2x3xf32>, tensor<2x3xf32>, tensor<2x6x3xf32>, tensor<2x5x6xf32>) {
  %one = stablehlo.constant dense<1> : tensor<3xi32>
  %nine = stablehlo.constant dense<9.0> : tensor<f32>
  %low = stablehlo.subtract %one, %n : tensor<3xi32>
  %interior = stablehlo.constant dense<[0, 2, 0]> : tensor<3xi32>
  %high = stablehlo.constant dense<[0, -1, 2]> : tensor<3xi32>
  %padded = stablehlo.dynamic_pad %x, %nine, %low, %high, %interior
      : (tensor<2x5x6xf32>, tensor<f32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3x12x7xf32>

  %limit = stablehlo.constant dense<[1, 5, 5]> : tensor<3xi32>
  %strides = stablehlo.add %interior, %one : tensor<3xi32>
  %sliced = stablehlo.real_dynamic_slice %x, %n, %limit, %strides
      : (tensor<2x5x6xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<1x2x3xf32>

  %sizes = stablehlo.constant dense<[2, 1, 3]> : tensor<3xi64>
  %gathered = "stablehlo.dynamic_gather"(%x, %n, %sizes) {
    dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [1],
                                          start_index_map = [0, 1, 2], index_vector_dim = 0>
  } : (tensor<2x5x6xf32>, tensor<3xi32>, tensor<3xi64>) -> tensor<2x3xf32>

  %tail = stablehlo.slice %n [1:3] : (tensor<3xi32>) -> tensor<2xi32>
  %padding = stablehlo.reshape %tail : (tensor<2xi32>) -> tensor<1x2xi32>
  %two = stablehlo.slice %x [0:2, 0:2, 0:6] : (tensor<2x5x6xf32>) -> tensor<2x2x6xf32>
  %convolved = "stablehlo.dynamic_conv"(%two, %w, %padding) {
    window_strides = array<i64: 2>, lhs_dilation = array<i64: 2>, rhs_dilation = array<i64: 3>,
    dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, 0, f]>,
    feature_group_count = 1 : i64, batch_group_count = 1 : i64
  } : (tensor<2x2x6xf32>, tensor<3x2x2xf32>, tensor<1x2xi32>) -> tensor<2x6x3xf32>

  %five = stablehlo.constant dense<5> : tensor<i32>
  %same = stablehlo.set_dimension_size %x, %five, dim = 1
      : (tensor<2x5x6xf32>, tensor<i32>) -> tensor<2x5x6xf32>
  return %padded, %sliced, %gathered, %convolved, %same
      : tensor<3x12x7xf32>, tensor<1x2x3xf32>, tensor<2x3xf32>, tensor<2x6x3xf32>, tensor<2x5x6xf32>
}
