import { defineConfig } from '@playwright/test';

/** How long a test waits for what must happen. The default suits a loaded machine. */
const patience = Number(process.env.PATIENCE ?? 60_000);

export default defineConfig({
  testDir: 'tests',
  globalSetup: './tests/programs.ts',
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  timeout: 5 * patience,
  expect: { timeout: patience },
  use: {
    viewport: { width: 1020, height: 720 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' },
  },
});
