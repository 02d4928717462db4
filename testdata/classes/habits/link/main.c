https://example.org/my-homework
