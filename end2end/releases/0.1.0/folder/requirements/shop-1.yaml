title: Products can be seen
key: SHOP-1
release: "1.0"
test_cases:
- tests/Shop/a-product-has-a-page.steps
