"""Questions about Kakeya Toranpu."""

DEAL_MEASURES = {
    "stones paid in a deal": lambda deals: deals["stones"],
    "deals that end 8 to 8": lambda deals: deals["faces"] == 8,
    "deals won by the Rensho's team": lambda deals: deals["rensho_team"] == deals["winners"],
    "deals won by the leaders": lambda deals: deals["leaders"] == deals["winners"],
}
