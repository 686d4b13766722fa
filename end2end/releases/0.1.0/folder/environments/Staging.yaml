base_url: https://staging.example.com
variables:
  town: Lund
