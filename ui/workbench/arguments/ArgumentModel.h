#pragma once

#include "core/script/semantic/SemanticModel.h"

#include <QAbstractTableModel>

namespace lockscope {

class ScriptDocument;

/// A model of KEYS or ARGV: a row for each value, then a row for each unbound index that the script reads. Values are
/// edited in escaped form, so that any byte can be typed.
class ArgumentModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { IndexColumn, ValueColumn, UsageColumn, ColumnCount };

    ArgumentModel(ScriptDocument& document, ArgumentTable table, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    const QByteArrayList& values() const { return m_values; }
    /// Unbound indexes between the last value and `row` are set to empty strings.
    void setValue(int row, const QByteArray& value);
    void setValues(const QByteArrayList& values);

private:
    struct Usage {
        QList<int> lines;
        bool isRequired = false; ///< Whether the index is unbound and the script requires it.
    };

    void updateFromDocument();
    void setRowCount(int newRowCount);
    qint64 getArgumentIndex(int row) const;
    QString formatUsage(int row) const;

    ScriptDocument& m_document;
    ArgumentTable m_table;
    QByteArrayList m_values;
    QMap<qint64, Usage> m_usages;
    std::shared_ptr<const SemanticModel> m_semanticModel; ///< Provides the argument names.
    QList<qint64> m_unboundIndexes;
    bool m_areAllUsagesKnown = false;
    int m_rowCount = 0;
};

} // namespace lockscope
