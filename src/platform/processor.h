/* Which instruction sets this processor runs. */
#ifndef SEGDIST_PLATFORM_PROCESSOR_H
#define SEGDIST_PLATFORM_PROCESSOR_H

typedef enum instruction_set { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT } instruction_set;

/* A bit for each. */
unsigned segdist__runnable_instruction_sets(void);

#endif
