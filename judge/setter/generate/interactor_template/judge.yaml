
# The interactor needs only the input.
answers: empty
