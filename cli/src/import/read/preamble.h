/* Drivers differ in which extensions they enable unasked, so programs rely on either. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
