name: List
steps:
- /find_test_cases
