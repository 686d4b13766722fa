name: Shop
