name: Trusted
