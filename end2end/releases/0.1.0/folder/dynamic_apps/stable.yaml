name: Stable
app: Shop
versions: 1.*
