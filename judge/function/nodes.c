/* Reads each shape of nodes as the site spells it. */
#include "function/nodes.h"

#include "function/packing.h"

void node_table_release(struct node_table *table)
{
    ARRAY_EACH (node, &table->all)
        ARRAY_RELEASE(&node->links);
    ARRAY_RELEASE(&table->all);
}

static int32_t next_number(const struct node_table *table)
{
    return (int32_t)table->all.count;
}

/* Its LINKS lead nowhere yet. */
static int add_node(struct node_table *table, const struct notation *value, int links,
                    struct error *error)
{
    int64_t number;
    if (!packing_integer(value, INT32_MIN, INT32_MAX, &number))
        return packing_expected(value, "an int as the value of a node", error);
    ARRAY_PUSH(&table->all, {.value = (int32_t)number});
    for (; links > 0; links--)
        ARRAY_PUSH(&ARRAY_LAST(&table->all)->links, NO_NODE);
    return 0;
}

static void link_last_node(struct node_table *table, int32_t from, size_t link)
{
    table->all.items[from].links.items[link] = next_number(table) - 1;
}

/* [1,2,3] */
static int add_list(struct node_table *table, const struct notation *list, struct error *error)
{
    ARRAY_EACH (item, &list->items) {
        if (add_node(table, item, 1, error) < 0)
            return -1;
        if (item > list->items.items)
            link_last_node(table, next_number(table) - 2, 0);
    }
    return 0;
}

/* [[7,null],[13,0]]: each value, and the index of the node that it also points to. */
static int add_random_list(struct node_table *table, const struct notation *list,
                           struct error *error)
{
    int32_t head = next_number(table);
    ARRAY_EACH (pair, &list->items) {
        int64_t index = 0;
        const struct notation *target = pair->items.count == 2 ? &pair->items.items[1] : NULL;
        if (!target || (target->kind != NOTATION_NULL &&
                        !packing_integer(target, 0, (int64_t)list->items.count - 1, &index)))
            return packing_expected(pair, "a node's value, and null or the index of a node", error);
        if (add_node(table, &pair->items.items[0], 2, error) < 0)
            return -1;
        if (target->kind != NOTATION_NULL)
            ARRAY_LAST(&table->all)->links.items[1] = head + (int32_t)index;
        if (pair > list->items.items)
            link_last_node(table, next_number(table) - 2, 0);
    }
    return 0;
}

/* [1,null,2,3]: the root, and then the left and the right child of each node in turn. */
static int add_binary_tree(struct node_table *table, const struct notation *tree, int links,
                           struct error *error)
{
    int32_t root = next_number(table);
    for (size_t i = 0; i < tree->items.count; i++) {
        const struct notation *item = &tree->items.items[i];
        int32_t parent = i > 0 ? root + (int32_t)((i - 1) / 2) : NO_NODE;
        if (item->kind == NOTATION_NULL)
            continue;
        if (parent >= next_number(table))
            return packing_expected(item, "the end of the tree, as no parent is left", error);
        if (add_node(table, item, links, error) < 0)
            return -1;
        if (parent != NO_NODE)
            link_last_node(table, parent, (i - 1) % 2);
    }
    return 0;
}

/* [1,null,3,2,null,5]: the root, and then after a null the children of each node in turn. */
static int add_nary_tree(struct node_table *table, const struct notation *tree, struct error *error)
{
    int32_t root = next_number(table);
    int32_t parent = root - 1;
    ARRAY_EACH (item, &tree->items) {
        if (item->kind == NOTATION_NULL) {
            parent++;
            continue;
        }
        bool is_root = item == tree->items.items;
        if (!is_root && (parent < root || parent >= next_number(table)))
            return packing_expected(item, "null, as this value has no parent", error);
        if (add_node(table, item, 0, error) < 0)
            return -1;
        if (!is_root)
            ARRAY_PUSH(&table->all.items[parent].links, next_number(table) - 1);
    }
    return 0;
}

/* [[2],[1]]: the neighbours of the nodes whose values are 1, 2 and so on. */
static int add_graph(struct node_table *table, const struct notation *graph, struct error *error)
{
    int32_t first = next_number(table);
    ARRAY_EACH (row, &graph->items) {
        if (row->kind != NOTATION_ARRAY)
            return packing_expected(row, "an array of a node's neighbours", error);
        ARRAY_PUSH(&table->all, {.value = next_number(table) - first + 1});
        ARRAY_EACH (item, &row->items) {
            int64_t value;
            if (!packing_integer(item, 1, (int64_t)graph->items.count, &value))
                return packing_expected(item, "the number of a node, counting from 1", error);
            ARRAY_PUSH(&ARRAY_LAST(&table->all)->links, first + (int32_t)value - 1);
        }
    }
    return 0;
}

static int add_shape(struct node_table *table, enum value_kind kind, const struct notation *value,
                     struct error *error)
{
    switch (kind) {
    case VALUE_LIST:
        return add_list(table, value, error);
    case VALUE_RANDOM_LIST:
        return add_random_list(table, value, error);
    case VALUE_TREE:
        return add_binary_tree(table, value, 2, error);
    case VALUE_LINKED_TREE:
        return add_binary_tree(table, value, 3, error);
    case VALUE_NARY_TREE:
        return add_nary_tree(table, value, error);
    case VALUE_GRAPH:
        return add_graph(table, value, error);
    default:
        abort();
    }
}

static int find_node(const struct node_table *table, const struct notation *value, int32_t *found,
                     struct error *error)
{
    int64_t wanted;
    size_t count = 0;
    if (table->all.count == 0 || !packing_integer(value, INT32_MIN, INT32_MAX, &wanted))
        return packing_expected(value, "an array of nodes", error);
    for (int32_t number = 0; number < next_number(table); number++) {
        if (table->all.items[number].value == wanted) {
            *found = number;
            count++;
        }
    }
    return count == 1 ? 0 : packing_expected(value, "a value that just one node has", error);
}

int node_table_add(struct node_table *table, enum value_kind kind, const struct notation *value,
                   int32_t *root, struct error *error)
{
    if (value->kind != NOTATION_ARRAY && value->kind != NOTATION_NULL)
        return find_node(table, value, root, error);
    int32_t first = next_number(table);
    int status = add_shape(table, kind, value, error);
    *root = next_number(table) > first ? first : NO_NODE;
    return status;
}

int node_table_close_cycle(struct node_table *table, int32_t head, const struct notation *position,
                           struct error *error)
{
    int64_t index;
    if (!packing_integer(position, -1, head == NO_NODE ? -1 : next_number(table) - head - 1,
                         &index))
        return packing_expected(position, "-1 or the index of a node in the list", error);
    if (index >= 0)
        ARRAY_LAST(&table->all)->links.items[0] = head + (int32_t)index;
    return 0;
}
