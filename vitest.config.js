import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{web,browser}/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
});
