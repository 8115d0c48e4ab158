#pragma once

#include "ui/common/ReadOnlyTable.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;

namespace lockscope {

/// A dialog with a search field above a list of events. The user can navigate to the time of an event. Deletes itself
/// when closed.
class EventListDialog : public QDialog {
    Q_OBJECT

signals:
    /// `filter` is the filter text for the Locks screen.
    void lockRequested(const QString& filter);

protected:
    /// The last of the `columnCount` columns stretches to fill the remaining width.
    EventListDialog(const QString& title, const QString& placeholder, int columnCount, QWidget* parent);

    QLineEdit* inputEdit() const { return m_inputEdit; }
    void showRows(const QList<ReadOnlyTable::Row>& rows, const QString& note);

    virtual bool canNavigateToRow(int row) const = 0;
    virtual void navigateToRow(int row) = 0;

private:
    void onCurrentRowChanged();
    void navigateToCurrentRow();

    QLineEdit* m_inputEdit;
    ReadOnlyTable* m_eventTable;
    QLabel* m_detailLabel;
    QLabel* m_noteLabel;
    QPushButton* m_navigateButton;
};

} // namespace lockscope
