#include "ui/workbench/arguments/ArgumentModel.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/callparser/Numkeys.h"
#include "core/script/model/ScriptDocument.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/WorkbenchColors.h"

namespace lockscope {

ArgumentModel::ArgumentModel(ScriptDocument& document, ArgumentTable table, QObject* parent)
    : QAbstractTableModel(parent)
    , m_document(document)
    , m_table(table)
{
    connect(&document, &ScriptDocument::changed, this, &ArgumentModel::updateFromDocument);
    connect(&document, &ScriptDocument::analysed, this, &ArgumentModel::updateFromDocument);
}

int ArgumentModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int ArgumentModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

qint64 ArgumentModel::getArgumentIndex(int row) const
{
    return row < m_values.size() ? row + 1 : m_unboundIndexes.value(row - m_values.size(), row + 1);
}

QString ArgumentModel::formatUsage(int row) const
{
    const QList<int> lines = m_usages.value(getArgumentIndex(row)).lines;
    if (lines.isEmpty())
        return m_areAllUsagesKnown ? Tr::tr("not used") : QString();
    QString location = lines.size() == 1
                           ? Tr::tr("line %1").arg(lines[0])
                           : Tr::tr("lines %1, %2").arg(lines[0]).arg(lines[1]) + (lines.size() > 2 ? "…" : "");
    if (row >= m_values.size())
        return Tr::tr("not bound: %1").arg(location);
    return parseRedisInteger(m_values[row]) ? Tr::tr("%1 · a string").arg(location) : location;
}

QVariant ArgumentModel::data(const QModelIndex& index, int role) const
{
    const int row = index.row();
    const int column = index.column();
    const bool isBound = row < m_values.size();
    const QByteArray value = m_values.value(row);
    switch (role) {
    case Qt::DisplayRole:
        if (column == ValueColumn)
            return !isBound                                      ? "nil"
                   : value.isEmpty() || value != value.trimmed() ? toQuotedText(value, 200)
                                                                 : toDisplayText(value, 200);
        if (column == UsageColumn)
            return formatUsage(row);
        return (QString::number(getArgumentIndex(row)) + u' '
                + (m_semanticModel ? m_semanticModel->directives().getArgumentName(m_table, getArgumentIndex(row))
                                   : QString()))
            .trimmed();
    case Qt::EditRole:
        return toDisplayText(value);
    case Qt::ToolTipRole:
        return isBound ? formatPlainToolTip(toQuotedText(value.left(500)) + u'\n'
                                            + formatPlural(value.size(), Tr::tr("A string of %1 byte"),
                                                           Tr::tr("A string of %1 bytes")))
                       : QString();
    case Qt::FontRole:
        return column == UsageColumn ? QVariant() : getMonospaceFont();
    case Qt::TextAlignmentRole:
        return int((column == UsageColumn ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case Qt::ForegroundRole:
        if (column == IndexColumn)
            return getTableColor(m_table);
        if (!isBound)
            return m_usages.value(getArgumentIndex(row)).isRequired ? getTheme().danger : getTheme().muted;
        return column == ValueColumn        ? getTheme().text
               : m_usages.contains(row + 1) ? getTheme().muted
                                            : getTheme().warning;
    default:
        return {};
    }
}

bool ArgumentModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    // An empty edit of an unbound row must not bind the empty string.
    if (index.row() < m_values.size() || !value.toString().isEmpty())
        setValue(index.row(), fromDisplayText(value.toString()));
    return true;
}

Qt::ItemFlags ArgumentModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() == ValueColumn);
}

void ArgumentModel::setValue(int row, const QByteArray& value)
{
    QByteArrayList values = m_values;
    values.resize(std::max<qsizetype>(values.size(), getArgumentIndex(row)));
    values[getArgumentIndex(row) - 1] = value;
    setValues(values);
}

void ArgumentModel::setValues(const QByteArrayList& values)
{
    m_document.setValues(m_table, values);
}

void ArgumentModel::updateFromDocument()
{
    const ScriptAnalysis& analysis = m_document.analysis();
    if (m_document.isAnalysed()) {
        m_usages.clear();
        m_semanticModel = analysis.model;
        for (const ArgumentReference& reference : analysis.model->references()) {
            if (reference.table != m_table || reference.index < 1 || reference.index > maxArgumentCount)
                continue;
            Usage& usage = m_usages[reference.index];
            if (!usage.lines.endsWith(reference.node->line))
                usage.lines.append(reference.node->line);
            usage.isRequired =
                usage.isRequired || std::ranges::any_of(analysis.findings, [&](const ScriptFinding& finding) {
                    return finding.span == reference.node->span && finding.id.startsWith(u"unbound");
                });
        }
        m_areAllUsagesKnown = m_document.parsedCommand().hasScript() && !analysis.model->syntaxError()
                              && !analysis.model->isAccessedDynamically(m_table);
    }

    const QByteArrayList previousValues = std::exchange(m_values, getTableValues(m_document.call(), m_table));
    m_unboundIndexes = m_usages.keys();
    m_unboundIndexes.removeIf([this](qint64 index) { return index <= m_values.size(); });
    setRowCount(int(m_values.size() + m_unboundIndexes.size()));
    // Emitting dataChanged() for an unchanged value would discard the text in its open editor.
    for (const Column column : {IndexColumn, ValueColumn, UsageColumn}) {
        if (m_rowCount > 0 && (column != ValueColumn || previousValues != m_values))
            emit dataChanged(index(0, column), index(m_rowCount - 1, column));
    }
    if (!m_unboundIndexes.isEmpty())
        emit dataChanged(index(int(m_values.size()), ValueColumn), index(m_rowCount - 1, ValueColumn));
}

void ArgumentModel::setRowCount(int newRowCount)
{
    if (newRowCount > m_rowCount) {
        beginInsertRows({}, m_rowCount, newRowCount - 1);
        m_rowCount = newRowCount;
        endInsertRows();
    } else if (newRowCount < m_rowCount) {
        beginRemoveRows({}, newRowCount, m_rowCount - 1);
        m_rowCount = newRowCount;
        endRemoveRows();
    }
}

} // namespace lockscope
