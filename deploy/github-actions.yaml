# Replays a project's tests on each pull request. Copy it to .github/workflows/, beside the folder that `signoff pull` wrote.
name: Signoff
on: pull_request

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Signoff
        env:
          # Wherever you keep the archive that `cargo xtask dist` makes.
          ARCHIVE: ${{ vars.SIGNOFF_ARCHIVE_URL }}
        run: |
          curl --fail --location "$ARCHIVE" | tar -xz --strip-components 1 -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP" >> "$GITHUB_PATH"
          "$RUNNER_TEMP/signoff" install-browser
      - name: Run the tests
        env:
          BASE_URL: ${{ vars.STAGING_URL }}
          SIGNOFF_SECRET_PASSWORD: ${{ secrets.STAGING_PASSWORD }}
        run: signoff run tests/ --base-url "$BASE_URL" --junit report.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.*
