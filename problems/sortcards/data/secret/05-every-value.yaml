description: Thirteen cards that differ only in value.
hint: The values end 9, 10, J, Q, K, A, so the ace is the highest.
