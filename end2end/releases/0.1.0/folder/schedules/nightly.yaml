name: Nightly
cron: 0 2 29 2 *
time_zone: UTC
suite: Smoke
paused: true
