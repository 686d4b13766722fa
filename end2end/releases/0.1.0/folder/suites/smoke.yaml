name: Smoke
test_cases:
- tests/Shop/a-product-has-a-page.steps
- tests/a-café-is-on-offer.steps
