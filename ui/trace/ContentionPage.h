#pragma once

#include "ui/trace/TracePage.h"

class QComboBox;
class QLabel;

namespace lockscope {

class ReadOnlyTable;

/// Shows contention statistics for each lock or key prefix, and the clients involved.
class ContentionPage : public TracePage {
    Q_OBJECT

public:
    static constexpr qsizetype maxRows = 200;

    ContentionPage();

protected:
    void refresh() override;

private:
    struct Row {
        QString name;
        const trace::Contention* contention;
        const trace::LockResult* lock = nullptr;
    };

    QList<Row> collectRows() const;
    void showCurrentClients();

    QComboBox* m_groupingComboBox;
    QLabel* m_noteLabel;
    ReadOnlyTable* m_table;
    ReadOnlyTable* m_clientTable;
    QList<Row> m_rows; ///< The rows point into result().
};

} // namespace lockscope
