// The gamma family, one number at a time, for the negative arguments at which it cancels. Vector
// code calls these as it does libm, so each has a twin for f32.
#pragma once

// B(2k) as a fraction, from k = 1.
static const double rt_bernoulli[][2] = {
    {1, 6},      {-1, 30},     {1, 42},      {-1, 30},       {5, 66},       {-691, 2730},
    {7, 6},      {-3617, 510}, {43867, 798}, {-174611, 330}, {854513, 138}, {-236364091, 2730},
    {8553103, 6}};

// The last argument is negative and not whole, and the first is whole. Polygamma's order 0 is
// digamma, and its order -1 is lgamma.
double rt_zeta(double s, double q);
double rt_polygamma(double n, double x);
float rt_zetaf(float s, float q);
float rt_polygammaf(float n, float x);
