/* Tells which instruction sets this processor can run. */
#ifndef SEGDIST_PLATFORM_PROCESSOR_H
#define SEGDIST_PLATFORM_PROCESSOR_H

typedef enum instruction_set { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT } instruction_set;

/* Returns a mask with the bit 1 << set for each instruction_set that can run. */
unsigned segdist__runnable_instruction_sets(void);

#endif
