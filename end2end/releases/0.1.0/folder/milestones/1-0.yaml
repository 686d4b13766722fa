name: "1.0"
kind: release
