name: office
hosts:
- shop.internal
