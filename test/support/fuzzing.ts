const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

/** A quick seeded run. FUZZ_SCALE=100 makes it a hundred times as long, with a fresh seed. */
export const fuzzing = (runs) => ({ numRuns: runs * SCALE, ...(SCALE === 1 && { seed: 1 }) });
