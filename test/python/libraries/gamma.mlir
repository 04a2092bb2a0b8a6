func.func @main(%x: tensor<50xf64>) -> tensor<50xf64> {
  %one = stablehlo.constant dense<1.0> : tensor<50xf64>
  %y = chlo.polygamma %one, %x : tensor<50xf64>, tensor<50xf64> -> tensor<50xf64>
  return %y : tensor<50xf64>
}
