description: A single card.
hint: Once the last card is revealed, there is none to move to the bottom.
