from navigator.campaign.campaign import Campaign, Edit


def check_edit(campaign: Campaign, edit: Edit) -> Edit:
    return edit
