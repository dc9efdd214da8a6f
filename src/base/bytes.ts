// The units of memory that budgets and kernels are measured in.

export const MEGABYTE = 2 ** 20;

/** A kernel's memory grows by pages of this size. */
export const PAGE_BYTES = 2 ** 16;

/** A WebAssembly memory ends at 4 GiB. A page less keeps every length within 32 bits. */
export const MOST_KERNEL_BYTES = 2 ** 32 - PAGE_BYTES;
