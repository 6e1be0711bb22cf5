import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  globalSetup: './tests/programs.ts',
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  // The limits are for a loaded machine.
  timeout: 300_000,
  expect: { timeout: Number(process.env.PATIENCE ?? 60_000) },
  use: {
    viewport: { width: 1020, height: 720 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' },
  },
});
