//! Runs OpenCL kernels on shared types.
