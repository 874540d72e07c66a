from companion.commands.review import SetReview


def test_a_reviews_rules_are_chosen_by_their_sentences(client):
    form = client.do(SetReview())
    (moon,) = [field for field in form.fields if field.key == "moon"]
    assert all(" " in choice for choice in moon.choices)
    client.fill(form, options_moon=moon.choices[-1])
    assert client.companion.state.review.photos.options["moon"] == "off"
