"""Questions about Kakeya Toranpu."""

from ..subjects import Subject, later_deals

RENSHO, LATER_DEALS = Subject("there is no Rensho", {"rensho": "none"}), later_deals("stones")
MEASURED_SUBJECTS = {"deals won by the Rensho's team": RENSHO}
DEAL_MEASURES = {
    "stones paid in a deal": lambda deals: deals["stones"],
    "deals that end 8 to 8": lambda deals: deals["faces"] == 8,
    "deals won by the Rensho's team": lambda deals: deals["rensho_team"] == deals["winners"],
    "deals won by the leaders": lambda deals: deals["leaders"] == deals["winners"],
}
