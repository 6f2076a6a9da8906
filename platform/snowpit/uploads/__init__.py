"""The pages on which an owner uploads a bot, follows its trial, and chooses which version plays."""
