// Calls of a routine of the host's, none of whose results are used. Those with an effect must run.
func.func @main(%n: tensor<i32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %pure = stablehlo.custom_call @host(%one) {mhlo.backend_config = {
      axes = array<i64: 1, 2>, factor = 2.0 : f32, mode = "a", weights = dense<[1.5, 0.25]> : tensor<2xf32>}}
      : (tensor<i32>) -> tensor<2x2xf32>
  %unused = stablehlo.custom_call @host(%n) {has_side_effect = true,
      operand_layouts = [dense<> : tensor<0xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]}
      : (tensor<i32>) -> tensor<3x2xi32>
  %start = stablehlo.create_token : !stablehlo.token
  %loop:2 = stablehlo.while(%i = %zero, %token = %start) : tensor<i32>, !stablehlo.token
  cond {
    %goes_on = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %after = stablehlo.custom_call @host(%i, %token) {has_side_effect = true}
        : (tensor<i32>, !stablehlo.token) -> !stablehlo.token
    "stablehlo.case"(%i) ({
      stablehlo.custom_call @host(%n) {has_side_effect = true} : (tensor<i32>) -> ()
      stablehlo.return
    }, {
      stablehlo.return
    }) : (tensor<i32>) -> ()
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %after : tensor<i32>, !stablehlo.token
  }
  stablehlo.custom_call @host(%zero) {has_side_effect = true} : (tensor<i32>) -> ()
  return %n : tensor<i32>
}
