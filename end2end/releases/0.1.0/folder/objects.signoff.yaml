# The elements that the tests' targets stand for. `signoff run --record` writes this file.
- page: /
  target: "\"Add to cart\" in the \"Kettle\" card"
  signals:
    tag: button
    kind: button
    name: Add to cart
    is_control: true
    attributes:
      form: /cart/add?page=1
      submits: /cart/add?page=1
    selector: >-
      html > body:nth-child(2) > main:nth-child(2) > div:nth-child(3) >
      article:nth-child(2) > form:nth-child(4) > button:nth-child(3)
    within:
    - card
    - Kettle
    hindrances: 0
    between:
    - Kettle
    - Wireless headphones
    neighbours:
    - called=cart
    - called=desk lamp
    - called=kettle
    - called=search
    - called=studio headphones
    - called=wireless headphones
    - href=/cart
    - href=/products/1
    - href=/products/2
    - href=/products/3
    - href=/products/4
    - in=coffee mug
    - in=desk lamp
    - in=fountain pen
    - in=notebook
    - in=studio headphones
    - in=wireless headphones
    - shared called
    - twin=button add to cart in coffee mug
    - twin=button add to cart in desk lamp
    - twin=button add to cart in fountain pen
    - twin=button add to cart in notebook
    - twin=button add to cart in studio headphones
    - twin=button add to cart in wireless headphones
    access:
      role: button
      named_by: content
      place: 1
- page: /cart/add
  target: "\"Cart\""
  signals:
    tag: a
    kind: link
    name: Cart (1)
    is_control: true
    attributes:
      href: /cart
    selector: >-
      html > body:nth-child(2) > header:nth-child(1) > nav:nth-child(2) >
      a:nth-child(1)
    hindrances: 0
    between:
    - Corner Shop
    - Log in
    neighbours:
    - called=add to cart
    - called=corner shop
    - called=help
    - called=login
    - called=search
    - called=sign up
    - href=/
    - href=/help
    - href=/login
    - href=/signup
    - name=q
    access:
      role: link
      named_by: content
