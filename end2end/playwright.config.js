import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./support/services.js",
  projects: [
    { name: "sqlite", testIgnore: "servers.spec.js" },
    // These go through every part of the store.
    ...(process.env.POSTGRES_BIN ? [{ name: "postgres", testMatch: /\/(access|accounts|approvals|conversations|hosting|leaks|mishaps|operations|project|runs|servers|sharing|use-cases)\.spec/ }] : []),
  ],
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 10_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.SIGNOFF_BROWSER },
  },
});
