"""The demo's graded lists, with their published years."""

from rankings.demo.facts import FIRST_YEAR_OF_FACTS
from rankings.demo.wording import load_words
from rankings.models import Category, Condition, Factor
from rankings.queries.publishing.years import PastYears
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.lists import set_list


def add_lists(category: Category) -> None:
    facts = {fact.key: fact for fact in category.facts.all()}
    questions = {question.key: question for question in category.questions.all()}
    for slug, words in load_words("figures")[category.slug].get("lists", {}).items():
        recipe = set_list(
            category=category,
            slug=slug,
            name=words["name"],
            description=words["description"],
            reason="The first recipe, with weights that were made up for the demo.",
            from_year=FIRST_YEAR_OF_FACTS + 2,  # By then a fact has three years to average.
            factors=[
                Factor(
                    fact=facts.get(key),
                    question=questions.get(key),
                    percent=abs(percent),
                    low_is_better=percent < 0,
                )
                for key, percent in words["factors"].items()
            ],
            conditions=[
                Condition(fact=facts[f"fact:{fact}"], minimum=least)
                for fact, least in words.get("at_least", {}).items()
            ],
        )
        years = PastYears(recipe.ranked_list).ended
        publish_years(category=category, ranked_list=recipe.ranked_list, years=years)
