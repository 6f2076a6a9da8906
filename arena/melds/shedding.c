/* Must Not Follow's melds. shedding.py is the twin: it builds each meld from its type, where this
   file tries every handful of cards, so that the two are a real check on each other. */

#include "melds.h"

enum { BLACK, RED };
enum { LOWEST = 3, HIGHEST = 10, WILD = 16, CARD_COUNT = 18, LARGEST_MELD = 4 };
enum { TYPE_COUNT = 8, ROOM = 512 };

typedef struct {
    int size;
    int colour;
    int step;   /* from one card's value to the next */
    int strays; /* how many cards may be of the other colour */
} MeldType;

static const MeldType types[TYPE_COUNT] = {
    {1, RED, 0, 0}, {1, BLACK, 0, 0}, /* the singles */
    {2, RED, 1, 0}, {2, BLACK, 0, 0}, /* run, pair */
    {3, RED, 0, 1}, {3, BLACK, 1, 1}, /* triple, run */
    {4, RED, 1, 0}, {4, BLACK, 0, 0}, /* run, four of a kind */
};

typedef struct {
    Hand cards;
    int type;
    int reach; /* the highest floor that it can be played on */
} Meld;

static Meld melds[ROOM];
static int meld_count;

/* The highest that these sorted cards' lowest value can be as that type; 0 if they are not one. */
static int reach_as(const MeldType *type, const int *cards)
{
    int strays = 0, lowest = HIGHEST, highest = 0;
    for (int i = 0; i < type->size; i++) {
        strays += cards[i] % 2 != type->colour;
        if (cards[i] >= WILD)
            continue;
        int value = LOWEST + cards[i] / 2;
        if (type->step && value == highest)
            return 0;
        lowest = Py_MIN(lowest, value);
        highest = value;
    }
    int span = type->step * (type->size - 1);
    if (strays > type->strays || highest - lowest > span)
        return 0;
    return Py_MIN(lowest, HIGHEST - span);
}

static void keep_if_a_meld(const int *cards, int size)
{
    for (int type = 0; type < TYPE_COUNT && meld_count < ROOM; type++) {
        Meld meld = {.type = type};
        if (types[type].size != size || !(meld.reach = reach_as(&types[type], cards)))
            continue;
        for (int i = 0; i < size; i++)
            add_card(&meld.cards, cards[i]);
        melds[meld_count++] = meld;
    }
}

static void try_handfuls(int *cards, int chosen, int size)
{
    if (chosen == size) {
        keep_if_a_meld(cards, size);
        return;
    }
    for (cards[chosen] = chosen ? cards[chosen - 1] : 0; cards[chosen] < CARD_COUNT; cards[chosen]++)
        try_handfuls(cards, chosen + 1, size);
}

void number_shedding_melds(void)
{
    int cards[LARGEST_MELD];
    meld_count = 0;
    for (int size = 1; size <= LARGEST_MELD; size++)
        try_handfuls(cards, 0, size);
}

static bool holds(const Hand *hand, const Meld *meld)
{
    for (int copies = 1; copies <= MOST_COPIES; copies++)
        if (meld->cards.at_least[copies] & ~hand->at_least[copies])
            return false;
    return true;
}

static bool fits(const Meld *meld, int floor, int used)
{
    return meld->reach >= floor && !(used >> meld->type & 1);
}

static bool read_trick(PyObject *const *args, int *floor, int *used)
{
    return read_number(args[0], LOWEST, HIGHEST, "floor", floor) &&
           read_number(args[1], 0, (1 << TYPE_COUNT) - 1, "set of types", used);
}

PyObject *shedding_classify(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    Hand hand;
    if (!read_count(count, 1) || !read_hand(args[0], CARD_COUNT, &hand))
        return NULL;
    for (int number = 0; number < meld_count; number++)
        if (melds[number].cards.size == hand.size && holds(&hand, &melds[number]))
            return PyLong_FromLong(number);
    Py_RETURN_NONE;
}

PyObject *shedding_fits(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    int number, floor, used;
    if (!read_count(count, 3) || !read_number(args[0], 0, meld_count - 1, "meld", &number) ||
        !read_trick(args + 1, &floor, &used))
        return NULL;
    return PyBool_FromLong(fits(&melds[number], floor, used));
}

PyObject *shedding_playable(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
    Hand hand;
    int floor, used;
    if (!read_count(count, 4) || !read_labels(args[3], meld_count) ||
        !read_hand(args[0], CARD_COUNT, &hand) || !read_trick(args + 1, &floor, &used))
        return NULL;

    int found[ROOM], total = 0;
    for (int number = 0; number < meld_count; number++)
        if (holds(&hand, &melds[number]) && fits(&melds[number], floor, used))
            found[total++] = number;
    return pick_labels(args[3], found, total);
}
