from genre_desktop.base.messages import Choice, msg


class Sex(Choice):
    FEMALE = "female", msg("Female")
    MALE = "male", msg("Male")
