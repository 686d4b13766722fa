//! What can be made to go wrong.

use std::str::FromStr;

macro_rules! faults {
    (bugs { $($bug:ident $bug_name:literal $bug_about:literal,)* }
     breakages { $($breakage:ident $name:literal $about:literal,)* }) => {
        /// A bug, which a tester can recognise with no specification, or a breakage, in which a feature silently
        /// does nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Fault {
            $(#[doc = $bug_about] $bug,)*
            $(#[doc = $about] $breakage,)*
        }

        impl Fault {
            pub const ALL: [Fault; [$($bug_name,)* $($name,)*].len()] = [$(Self::$bug,)* $(Self::$breakage,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$bug => $bug_name,)* $(Self::$breakage => $name,)* }
            }

            pub fn is_bug(self) -> bool {
                matches!(self, $(Self::$bug)|*)
            }

            /// Where it is and what happens, in one sentence.
            pub fn about(self) -> &'static str {
                match self { $(Self::$bug => $bug_about,)* $(Self::$breakage => $about,)* }
            }
        }
    };
}

faults! {
    bugs {
        UnknownCouponCrashes "unknown-coupon-crashes" "In the cart, a coupon that is not valid gets a 500 answer.",
        SoldOutPageCrashes "sold-out-page-crashes" "The page of a sold-out product answers 500.",
        HelpThrows "help-throws" "The Help page throws an uncaught exception as it loads.",
        WishButtonThrows "wish-button-throws" "On a product page, Save to wish list throws an uncaught exception.",
        ReturnsLinkDead "returns-link-dead" "On the Help page, the link to the returns policy leads to a 404.",
        RatingShowsNan "rating-shows-nan" "The page of a product with no reviews gives its rating as NaN.",
        OrderShowsUndefined "order-shows-undefined" "An order's page gives its delivery as undefined.",
        NegativeQuantity "negative-quantity" "The cart accepts a negative quantity.",
        RatingUnchecked "rating-unchecked" "Only the page holds a review's rating to 1 to 5; the server takes any.",
        AmountIgnoresQuantity "amount-ignores-quantity" "In the cart, a line's amount is the price of one item.",
        OrderTotalWrong "order-total-wrong" "On an order's page, the total is $5 more than its lines and discount.",
        PricesSortAsText "prices-sort-as-text" "Sorting products from low to high compares the prices as text.",
        PriceFilterLeaks "price-filter-leaks" "The maximum price lets through products that cost up to twice as much.",
        PhoneNotSaved "phone-not-saved" "The profile says that it is saved, but drops the phone number.",
        CouponStacks "coupon-stacks" "In the cart, the same coupon takes another 10% off when applied again.",
        OrdersShared "orders-shared" "An order's page can be read by any other account.",
        AddressesPublic "addresses-public" "The page for editing an address can be read when logged out.",
        HiddenPriceTrusted "hidden-price-trusted" "Add to cart charges the price in the form's hidden field.",
    }
    breakages {
        SearchIgnored "search-ignored" "The product list ignores the search words.",
        SortIgnored "sort-ignored" "The product list ignores the chosen order.",
        CategoryIgnored "category-ignored" "The product list ignores the chosen category.",
        PagingIgnored "paging-ignored" "The second page of products repeats the first.",
        AddToCartIgnored "add-to-cart-ignored" "Add to cart adds nothing.",
        QuantityIgnored "quantity-ignored" "In the cart, Update leaves the quantity as it was.",
        RemoveIgnored "remove-ignored" "In the cart, Remove leaves the line there.",
        CouponIgnored "coupon-ignored" "In the cart, a valid coupon takes nothing off.",
        OrderIgnored "order-ignored" "Checkout confirms an order that never reaches the order history.",
        CancelIgnored "cancel-ignored" "On an order's page, Cancel order leaves it placed.",
        SignUpIgnored "sign-up-ignored" "Sign-up makes no account.",
        LogOutIgnored "log-out-ignored" "Log out leaves the customer logged in.",
        ProfileIgnored "profile-ignored" "Saving the profile changes nothing.",
        NewAddressIgnored "new-address-ignored" "A new address never reaches the address book.",
        AddressEditIgnored "address-edit-ignored" "Saving an edited address changes nothing.",
        AddressDeleteIgnored "address-delete-ignored" "In the address book, Delete leaves the address there.",
        WishIgnored "wish-ignored" "On a product page, Save to wish list saves nothing.",
        ReviewIgnored "review-ignored" "A posted review never appears on the product page.",
    }
}

impl FromStr for Fault {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|fault| fault.name() == name).ok_or_else(|| {
            format!("The demo shop has no fault \"{name}\". Choose from: {}.", Self::ALL.map(Self::name).join(", "))
        })
    }
}
